//! Conversions that let an engine's own vectors pass straight in and out.

use crate::{Vec2, vec2};

macro_rules! convert {
    ($foreign:ty, $pattern:pat => ($x:ident, $y:ident) => $build:expr) => {
        impl From<$foreign> for Vec2 {
            #[inline]
            fn from($pattern: $foreign) -> Self {
                vec2($x, $y)
            }
        }

        impl From<Vec2> for $foreign {
            #[inline]
            fn from(Vec2 { x: $x, y: $y }: Vec2) -> Self {
                $build
            }
        }
    };
}

convert!([f32; 2], [x, y] => (x, y) => [x, y]);
convert!((f32, f32), (x, y) => (x, y) => (x, y));
#[cfg(feature = "mint")]
convert!(mint::Vector2<f32>, mint::Vector2 { x, y } => (x, y) => Self { x, y });
#[cfg(feature = "mint")]
convert!(mint::Point2<f32>, mint::Point2 { x, y } => (x, y) => Self { x, y });
#[cfg(feature = "glam-027")]
convert!(glam_027::Vec2, glam_027::Vec2 { x, y } => (x, y) => Self { x, y });
#[cfg(feature = "glam-032")]
convert!(glam_032::Vec2, glam_032::Vec2 { x, y } => (x, y) => Self { x, y });
#[cfg(feature = "glam-033")]
convert!(glam_033::Vec2, glam_033::Vec2 { x, y } => (x, y) => Self { x, y });

impl From<&Vec2> for Vec2 {
    #[inline]
    fn from(vector: &Vec2) -> Self {
        *vector
    }
}
