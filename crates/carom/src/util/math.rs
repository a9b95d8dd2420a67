//! Arithmetic that gives the same bits on every platform and in every build.

/// Unlike `f32::min`, this treats signed zeros the same way everywhere.
#[inline]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// Never panics; `high` wins if the bounds cross.
#[inline]
pub(crate) fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    min(max(value, low), high)
}

/// IEEE 754 fixes the square root exactly, so both branches agree.
#[inline]
pub(crate) fn sqrt(value: f64) -> f64 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrt(value);
}

/// Under drag, the time and half its square give way to these two integrals of the decay.
#[inline(always)]
pub(crate) fn decay(drag: f64, time: f64) -> (f64, f64) {
    /// Below this product of drag and time, a series is more exact than the exponential.
    const LEAST_DECAY: f64 = 1e-5;
    let decay = drag * time;
    if decay < LEAST_DECAY {
        return (time * (1.0 - 0.5 * decay), 0.5 * time * time);
    }
    let first = -libm::expm1(-decay) / drag;
    (first, (time - first) / drag)
}

/// Into how many slices to cut a step in which forces change from place to place. They are so short that the
/// length of the step no longer shows.
pub(crate) fn slices(dt: f64) -> u32 {
    const RATE: f64 = 480.0;
    clamp(floor_to_int(dt * RATE + 0.5), 1, 64).cast_unsigned()
}

/// Rounds down, saturating at ±2³⁰. Baseline x86-64 has neither a floor nor a saturating
/// conversion, so this reads the rounded value out of the mantissa instead.
#[inline]
pub(crate) fn floor_to_int(value: f64) -> i32 {
    const RANGE: f64 = (1 << 30) as f64;
    const UNIT_MANTISSA: f64 = (3_u64 << 51) as f64;
    let value = clamp(value, -RANGE, RANGE);
    let shifted = value + UNIT_MANTISSA;
    shifted.to_bits() as i32 - i32::from(shifted - UNIT_MANTISSA > value)
}

/// The distance from `value` to the next `f32` away from zero.
#[inline]
pub(crate) fn ulp(value: f64) -> f64 {
    const EXPONENT: u64 = 0x7ff << 52;
    f64::from_bits(value.to_bits() & EXPONENT) * f64::from(f32::EPSILON)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_to_int_rounds_down_and_saturates() {
        for value in [-2.5, -2.0, -0.5, -1e-30, 0.0, 0.5, 1.5, 2.5, 7.999, 1e6 + 0.5] {
            assert_eq!(f64::from(floor_to_int(value)), libm::floor(value));
        }
        assert_eq!(floor_to_int(1e300), 1 << 30);
        assert_eq!(floor_to_int(f64::NEG_INFINITY), -(1 << 30));
    }

    #[test]
    fn ulp_is_the_gap_between_neighbours() {
        for value in [0.3_f32, 1.0, 100.0, 999_999.0] {
            assert_eq!(ulp(f64::from(-value)), f64::from(value.next_up() - value));
        }
    }
}
