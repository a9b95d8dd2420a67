//! Colours, and the palette that the game, the demos and the reports share.

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self([r, g, b, 255])
    }

    /// The same colour with an opacity from 0 to 1.
    pub const fn alpha(self, opacity: f32) -> Self {
        let [r, g, b, _] = self.0;
        Self([r, g, b, (opacity * 255.0 + 0.5) as u8])
    }

    /// The colour a `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}

/// Colours that read well together on [`palette::NIGHT`].
pub mod palette {
    use super::Color;

    pub const NIGHT: Color = Color::hex(0x171a36);
    pub const PANEL: Color = Color::hex(0x262a52);
    pub const STONE: Color = Color::hex(0x565c94);
    pub const DIM: Color = Color::hex(0xaeb0d8);
    pub const INK: Color = Color::hex(0xfff6e8);
    pub const GOLD: Color = Color::hex(0xffcf4d);
    pub const CORAL: Color = Color::hex(0xff5d6c);
    pub const MINT: Color = Color::hex(0x5fe3b1);
    pub const SKY: Color = Color::hex(0x6cc6ff);
    pub const VIOLET: Color = Color::hex(0xb48cff);
    pub const WOOD: Color = Color::hex(0xe0995e);
}
