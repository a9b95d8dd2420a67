//! `carom play`: the game in a window.

use std::path::PathBuf;

use anyhow::{Result, bail};
use carom::{FixedStep, Input, Vec2};
use carom_game::{DEFAULT_HZ, Game, Mode, Recording, Show, Timeline, feet_of};

use super::load::{LevelArgs, Rate, Setup, read_input, warn_of_mismatches};
use super::trace;
use crate::demos::Menu;
use crate::host::output;
use crate::host::watch::Watch;
use crate::picture::{Color, Picture, palette};
use crate::view::{Art, View, hud, overlay};
use crate::window::{self, Controls, Key, Next, Scene};

/// The recording is also saved this often, in case the program is killed outright.
const SAVE_SECONDS: f32 = 2.0;
const NOTICE_SECONDS: f32 = 2.0;
const REWIND: [Key; 2] = [Key::Z, Key::Backspace];
/// As the help names them, on a keyboard and on a gamepad.
const REWIND_KEYS: [&str; 2] = ["Z/Backspace", "LB"];
const RESTART_KEYS: [&str; 2] = ["R", "Select"];
const REWIND_SPEED: u64 = 2;

#[derive(clap::Args, Debug, Default)]
pub struct PlayArgs {
    /// Save the buttons pressed, for --input to replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Replay these buttons, then hand over to the keyboard
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    pub rate: Rate,
    #[command(flatten)]
    level: LevelArgs,
}

impl PlayArgs {
    /// The notes take a pass over the whole level, so only a recording that is saved gets them.
    fn blank_recording(&self, game: &Game) -> Recording {
        if self.record.is_some() { Recording::default().made_on(game.stage()) } else { Recording::default() }
    }
}

pub fn run(args: PlayArgs) -> Result<()> {
    window::show(Play::new(args)?, || {
        bail!("`carom play` needs a display; without one, use `carom run` with --input and --gif or --png")
    })
}

pub struct Play {
    args: PlayArgs,
    prose: output::Prose,
    timeline: Timeline,
    /// What `--input` holds.
    script: Recording,
    pub view: View,
    clock: FixedStep,
    watch: Watch,
    /// The bits of buttons that went down in frames too short to hold a step.
    tapped: u32,
    pub paused: bool,
    rewinding: bool,
    pub overlay: bool,
    uses_gamepad: bool,
    /// A message, and for how many more seconds it shows.
    notice: Option<(String, Color, f32)>,
    unsaved_seconds: f32,
}

impl Play {
    pub fn new(args: PlayArgs) -> Result<Self> {
        let setup = args.level.load()?;
        // The input is read whole before anything is recorded, so the two may be one file.
        let prose = output::check_outputs(&[("--record", &args.record)], setup.inputs())?;
        let script = args.input.as_deref().map(read_input).transpose()?.unwrap_or_default();
        let game = setup.start(args.rate.hz, script.start())?;
        warn_of_mismatches(&script, &game);
        let timeline = Timeline::new(args.blank_recording(&game), game.clone());
        let watch = watch(&setup);
        Ok(Self { timeline, watch, args, prose, script, ..Self::of(game, setup.art(Show::Art))? })
    }

    /// A game that has no files to read, watch or write.
    pub fn of(game: Game, art: Art) -> Result<Self> {
        Ok(Self {
            view: View::new(&game, art, window::SIZE)?,
            clock: FixedStep::new(game.stage().hz as f32)?,
            timeline: Timeline::new(Recording::default(), game),
            watch: Watch::new(Vec::new()),
            args: PlayArgs::default(),
            prose: output::Prose::default(),
            script: Recording::default(),
            tapped: 0,
            paused: false,
            rewinding: false,
            overlay: false,
            uses_gamepad: false,
            notice: None,
            unsaved_seconds: 0.0,
        })
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// Starts again with these inputs in the place of the player's.
    pub fn replay(&mut self, script: Recording, size: Vec2) -> Result<()> {
        (self.script, self.paused) = (script, false);
        self.restart(size)
    }

    pub fn hand_over(&mut self) {
        self.script = Recording::default();
    }

    fn restart(&mut self, size: Vec2) -> Result<()> {
        self.timeline.restart();
        self.view = View::new(self.timeline.game(), self.view.art.clone(), size)?;
        Ok(())
    }

    pub fn is_replaying(&self) -> bool {
        self.timeline.game().steps() < self.script.steps()
    }

    fn step(&mut self, controls: &Controls) -> Result<()> {
        let held = Input::unpack(std::mem::take(&mut self.tapped) | controls.buttons().pack());
        let game = self.timeline.game();
        if game.is_over() {
            self.view.hold_still();
            return Ok(());
        }
        let input = if self.is_replaying() { self.script.at(game.steps()) } else { held };
        self.timeline.step(input)?;
        self.view.observe(self.timeline.game());
        Ok(())
    }

    /// Starts the level as it is now saved.
    fn reload(&mut self, size: Vec2) -> Result<()> {
        let setup = self.args.level.load()?;
        self.exchange(setup.start(self.args.rate.hz, self.script.start())?, setup.art(Show::Art), size)?;
        self.watch = watch(&setup);
        Ok(())
    }

    /// Goes on in a fresh game of the same level. The player stays put, unless a recording needs a clean start.
    pub fn exchange(&mut self, mut game: Game, mut art: Art, size: Vec2) -> Result<()> {
        let (old, recording) = (self.timeline.game(), self.args.blank_recording(&game));
        // What the key chose stays, unless the setting is what changed.
        if game.stage().settings.view.show == old.stage().settings.view.show {
            art.want(self.view.art.wanted());
        }
        let mut timeline = Timeline::new(recording, game.clone());
        if let Some(retuned) = old.retuned(&game)?.filter(|_| !old.is_over()) {
            timeline.take_over(&self.timeline, retuned);
        } else if let Some(feet) = old.player().map(|player| feet_of(player.bounds()))
            && self.args.record.is_none()
            && self.args.input.is_none()
            && !old.is_over()
            && carom::contains(game.stage().bounds, feet)
        {
            game.place_player(feet)?;
            timeline.begin_from(game);
        }
        self.view = View::new(timeline.game(), art, size)?;
        self.timeline = timeline;
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        self.unsaved_seconds = 0.0;
        let Some(path) = &self.args.record else { return Ok(()) };
        output::write_file(path, self.timeline.recording().to_string().as_bytes())
    }

    fn tend_files(&mut self, size: Vec2, seconds: f32) {
        self.notice.take_if(|(_, _, left)| {
            *left -= seconds;
            *left <= 0.0
        });
        if self.watch.has_changed(seconds) {
            self.notice = Some(match self.reload(size) {
                Ok(()) => ("Reloaded".to_owned(), palette::MINT, NOTICE_SECONDS),
                Err(error) => {
                    output::warn(format_args!("not reloaded: {error:#}"));
                    (format!("Not reloaded: {error:#}"), palette::CORAL, f32::INFINITY)
                }
            });
        }
        self.unsaved_seconds += seconds;
        // A pipe cannot be written over, so it gets the recording once, at the end.
        let can_replace = self.args.record.as_ref().is_some_and(|path| !output::is_stream(path));
        if self.unsaved_seconds > SAVE_SECONDS
            && can_replace
            && let Err(error) = self.save()
        {
            self.notice = Some((format!("{error:#}"), palette::CORAL, SAVE_SECONDS));
        }
    }

    fn named(&self, [on_keyboard, on_gamepad]: [&'static str; 2]) -> &'static str {
        if self.uses_gamepad { on_gamepad } else { on_keyboard }
    }

    pub fn key_hints(&self) -> Vec<(&'static str, &'static str)> {
        let settings = &self.timeline.game().stage().settings;
        let mut hints = vec![(self.named(["Arrows/WASD", "Stick"]), "move")];
        if settings.mode == Mode::Platformer {
            hints.push((self.named(["Space", "Pad A"]), "jump"));
        }
        if settings.is_on("dash") {
            hints.push((self.named(["Shift", "Pad B"]), "dash"));
        }
        hints.extend([(self.named(REWIND_KEYS), "rewind"), (self.named(RESTART_KEYS), "restart")]);
        hints.extend([(self.named(["P", "Start"]), "pause"), ("N", "step"), ("O", "overlay")]);
        if self.view.art.is_on_offer() {
            hints.push(("V", self.view.art.next_show().1));
        }
        hints
    }

    /// All but the names of keys. `extra` draws in the world, under the HUD.
    pub fn draw_with(&self, picture: &mut Picture, advice: &str, extra: impl FnOnce(&mut Picture)) {
        let game = self.timeline.game();
        self.view.draw(game, picture);
        extra(picture);
        if self.overlay
            && let Err(error) = overlay::draw(picture, game)
        {
            hud::draw_notice(picture, &error.to_string(), palette::CORAL);
        }
        hud::draw(picture, game, advice);
        let states =
            [(self.paused, "Paused"), (self.rewinding, "◀◀ Rewinding"), (self.is_replaying(), "Replaying")];
        if let Some((_, state)) = states.into_iter().find(|&(applies, _)| applies) {
            hud::draw_panel(picture, 0.02, &[(state, 15.0, palette::INK)]);
        }
        if let Some((message, color, _)) = &self.notice {
            hud::draw_notice(picture, message, *color);
        }
    }
}

fn watch(setup: &Setup) -> Watch {
    let textures = setup.level.textures().iter().map(|texture| &texture.path);
    Watch::new(setup.files.iter().chain(textures).cloned().collect())
}

impl Scene for Play {
    fn update(&mut self, controls: &Controls, seconds: f32) -> Result<Next> {
        let pressed = |key| controls.was_pressed(key);
        if pressed(Key::Escape) {
            return Ok(Next::Back);
        }
        if pressed(Key::Tab) {
            return Ok(Next::Open(Box::new(Menu::new(DEFAULT_HZ)?)));
        }
        self.tend_files(controls.size, seconds);
        self.overlay ^= pressed(Key::O);
        self.paused = (self.paused ^ pressed(Key::P)) || pressed(Key::N);
        self.rewinding = REWIND.into_iter().any(|key| controls.is_held(key));
        self.uses_gamepad = controls.uses_gamepad;
        if pressed(Key::V) {
            self.view.art.want(self.view.art.next_show().0);
        }
        if pressed(Key::R) {
            self.restart(controls.size)?;
        }

        let due = self.clock.advance(seconds)?;
        if self.rewinding {
            // While paused, each press undoes one step.
            self.timeline.rewind(if self.paused {
                REWIND.into_iter().any(pressed).into()
            } else {
                u64::from(due) * REWIND_SPEED
            })?;
            self.view.cut_to(self.timeline.game());
        } else if pressed(Key::N) {
            self.step(controls)?;
        } else if !self.paused {
            let fresh = Controls { pressed: controls.pressed.clone(), ..Controls::default() };
            self.tapped |= fresh.buttons().to_bits();
            (0..due).try_for_each(|_| self.step(controls))?;
        }
        self.view.resize(self.timeline.game(), controls.size)?;
        self.view.leave_room_below(self.timeline.game())?;
        // The overlay shows the true state, so the picture under it is not interpolated.
        self.view.advance(seconds, if self.paused || self.overlay { 1.0 } else { self.clock.alpha() })?;
        Ok(Next::Stay)
    }

    fn draw(&self, picture: &mut Picture) {
        let [restart, rewind] =
            [RESTART_KEYS, REWIND_KEYS].map(|keys| picture.key_names.rename(self.named(keys)));
        self.draw_with(picture, &format!("{restart} plays again, {rewind} turns back time"), |_| {});
        picture.key_hints(&[self.key_hints(), vec![("Tab", "demos"), ("Esc", "quit")]].concat());
    }

    fn close(&mut self) -> Result<()> {
        self.save()?;
        self.prose.print(trace::Summary::of(self.timeline.game()))
    }
}
