//! The window: it hosts a stack of scenes, gives them the controls and shows their pictures.

mod controls;
mod gamepad;
mod keyboard;
mod painter;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use macroquad::miniquad::conf::{Conf, LinuxBackend};
use macroquad::{input, time, window};

use crate::host::output;
use crate::picture::Picture;
pub use controls::{Controls, Key};
use gamepad::Gamepads;
use keyboard::Keyboard;
use painter::Painter;

/// The size at which the window opens.
pub const SIZE: [f32; 2] = [1280.0, 720.0];
pub const NO_DISPLAY: &str = "there is no display to open a window on";
/// After a stall the scene slows down rather than leaps ahead.
const LONGEST_FRAME: f32 = 0.25;

static OPENED: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Something that fills the window.
pub trait Scene {
    /// Advances by the real time that the last frame took.
    fn update(&mut self, controls: &Controls, seconds: f32) -> Result<Next>;

    fn draw(&self, picture: &mut Picture);

    /// The last call, also when the window is closed or the program is interrupted.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Which scene the next frame shows.
pub enum Next {
    Stay,
    /// Another scene, until it goes back.
    Open(Box<dyn Scene>),
    /// The scene before this one. Without one, the window closes.
    Back,
}

/// Shows a scene until the window closes.
pub fn show(scene: impl Scene + 'static, without_display: impl FnOnce() -> Result<()>) -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return without_display();
    }
    let mut conf = Conf {
        window_title: "Carom".to_owned(),
        window_width: SIZE[0] as i32,
        window_height: SIZE[1] as i32,
        window_resizable: true,
        high_dpi: true,
        sample_count: 4,
        ..Conf::default()
    };
    if !is_set("DISPLAY") {
        conf.platform.linux_backend = LinuxBackend::WaylandOnly;
    }

    // macroquad reports a display that does not answer by panicking.
    let report = Arc::new(panic::take_hook());
    let report_once_open = Arc::clone(&report);
    panic::set_hook(Box::new(move |panic| {
        if OPENED.load(Ordering::Relaxed) {
            report_once_open(panic);
        }
    }));
    let open = || macroquad::Window::from_config(conf, host(Box::new(scene)));
    match panic::catch_unwind(AssertUnwindSafe(open)) {
        Ok(()) => Ok(()),
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(_) => {
            panic::set_hook(Box::new(move |panic| report(panic)));
            without_display()
        }
    }
}

async fn host(first: Box<dyn Scene>) {
    OPENED.store(true, Ordering::Relaxed);
    let mut scenes = vec![first];
    let mut result = run(&mut scenes).await;
    while let Some(mut scene) = scenes.pop() {
        result = result.and(scene.close());
    }
    // On some systems the event loop never returns to its caller.
    if let Err(error) = result {
        std::process::exit(output::fail(&error).into());
    }
}

async fn run(scenes: &mut Vec<Box<dyn Scene>>) -> Result<()> {
    input::prevent_quit();
    #[cfg(not(target_arch = "wasm32"))]
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let mut painter = Painter::new()?;
    let (mut keyboard, mut gamepads) = (Keyboard::new(), Gamepads::default());
    // Loading the font is not time that the first scene should live through.
    window::next_frame().await;

    while let Some(scene) = scenes.last_mut()
        && !input::is_quit_requested()
        && !INTERRUPTED.load(Ordering::Relaxed)
    {
        let seconds = time::get_frame_time().clamp(0.0, LONGEST_FRAME);
        let mut controls = Controls::read(&mut keyboard);
        gamepads.read(&mut controls, seconds);
        let next = scene.update(&controls, seconds)?;
        let mut picture = Picture::new(controls.size);
        picture.key_names = keyboard.names;
        scene.draw(&mut picture);
        painter.paint(&picture);
        match next {
            Next::Stay => {}
            Next::Open(other) => scenes.push(other),
            Next::Back => scenes.pop().map_or(Ok(()), |mut scene| scene.close())?,
        }
        window::next_frame().await;
    }
    Ok(())
}
