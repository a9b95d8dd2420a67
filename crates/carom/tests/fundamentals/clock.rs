use carom::{FixedStep, Result};

use crate::{DT, assert_close, assert_refused};

#[test]
fn frames_of_one_step_give_one_step_each() -> Result<()> {
    for hz in [30.0, 50.0, 60.0, 100.0, 144.0, 240.0] {
        let mut clock = FixedStep::new(hz)?;
        for _ in 0..1000 {
            assert_eq!(clock.advance(1.0 / hz)?, 1);
        }
    }
    Ok(())
}

#[test]
fn steps_and_alpha_account_for_all_of_uneven_frames() -> Result<()> {
    let (mut clock, mut random) = (FixedStep::new(60.0)?, fastrand::Rng::with_seed(1));
    let (mut seconds, mut steps) = (0.0, 0);
    for _ in 0..10_000 {
        let frame = random.f32() * 0.05;
        seconds += f64::from(frame);
        steps += clock.advance(frame)?;
        assert_close((seconds * 60.0 - f64::from(steps)) as f32, clock.alpha(), 1e-3);
    }
    Ok(())
}

#[test]
fn a_stall_is_cut_short() -> Result<()> {
    let mut clock = FixedStep::new(60.0)?;
    assert_eq!((clock.advance(1e9)?, clock.advance(DT)?), (15, 1));
    clock.set_longest_frame(2.0)?;
    assert_eq!(clock.advance(5.0)?, 120);
    Ok(())
}

#[test]
fn bad_times_are_refused() -> Result<()> {
    let mut clock = FixedStep::new(60.0)?;
    for bad in [f32::NAN, f32::INFINITY, -1.0] {
        assert_refused(FixedStep::new(bad), "hz");
        assert_refused(clock.advance(bad), "frame_seconds");
        assert_refused(clock.set_longest_frame(bad), "seconds");
    }
    assert_eq!(clock, FixedStep::new(60.0)?);
    Ok(())
}
