//! What continuous collision knows of the few bodies that it has had to follow in this step.

use alloc::vec::Vec;

use super::leg::Leg;
use crate::Rect;
use crate::dynamics::progress::SPARE;
use crate::util::for_each_matching;

#[derive(Clone, Copy, Default)]
pub(crate) struct Track {
    pub body: u32,
    /// Grows with each new leg.
    pub spent: u8,
    /// Whether it had to wait through the whole of the last step.
    pub was_stalled: bool,
    /// `None` until its path departs from the one that the pair search assumed.
    pub leg: Option<Leg>,
    /// The box round its centre's first leg, for as long as its later ones stay near that.
    pub cover: Option<Rect>,
    /// One more than the place of its last link.
    last_link: u32,
}

#[derive(Default)]
pub(crate) struct Tracks {
    /// One more than each slot's place in the list, or 0.
    places: Vec<u32>,
    pub list: Vec<Track>,
    /// A partner from the pair search, or one that has come near since, and the link before.
    links: Vec<[u32; 2]>,
}

impl Tracks {
    pub fn reset(&mut self, slots: usize) {
        self.list.drain(..).for_each(|track| self.places[track.body as usize] = 0);
        self.places.resize(slots, 0);
        self.links.clear();
        self.list.reserve(SPARE);
    }

    #[inline(always)]
    pub fn get(&self, body: u32) -> &Track {
        const NONE: &Track =
            &Track { body: 0, spent: 0, was_stalled: false, leg: None, cover: None, last_link: 0 };
        self.list.get((self.places[body as usize] as usize).wrapping_sub(1)).unwrap_or(NONE)
    }

    #[inline(always)]
    pub fn entry(&mut self, body: u32) -> &mut Track {
        let place = &mut self.places[body as usize];
        if *place == 0 {
            self.list.push(Track { body, ..Track::default() });
            *place = self.list.len() as u32;
        }
        &mut self.list[*place as usize - 1]
    }

    /// Tells each body that has a track who it is paired with.
    pub fn link(&mut self, pairs: &[[u32; 2]]) {
        let (Self { places, list, links }, ends) = (self, pairs.as_flattened());
        let place = |end: usize| places[ends[end] as usize] as usize;
        for_each_matching(
            ends.len(),
            |end| place(end) != 0,
            |end| {
                let before = core::mem::replace(&mut list[place(end) - 1].last_link, links.len() as u32 + 1);
                links.push([ends[end ^ 1], before]);
            },
        );
    }

    #[inline]
    pub fn add_partner(&mut self, body: u32, partner: u32) {
        let place = self.links.len() as u32 + 1;
        let before = core::mem::replace(&mut self.entry(body).last_link, place);
        self.links.push([partner, before]);
    }

    #[inline]
    pub fn is_linked(&self, body: u32) -> bool {
        self.get(body).last_link != 0
    }

    #[inline]
    pub fn partners(&self, body: u32) -> impl Iterator<Item = u32> {
        let link = |place: u32| self.links.get((place as usize).wrapping_sub(1));
        core::iter::successors(link(self.get(body).last_link), move |last| link(last[1])).map(|link| link[0])
    }
}
