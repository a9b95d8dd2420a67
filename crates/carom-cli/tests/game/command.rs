//! The command's options, outputs and exit statuses.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Folder, ROUTE};

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_built_in_level_plays_itself_to_a_gif() {
    let folder = Folder::with(&[]);
    let ran = folder.carom("");
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!(ran.err.contains("no display") && ran.out.starts_with("won") && ran.out.contains("carom demo"));
    let bytes = folder.read("carom.gif");
    assert!(bytes.len() < 6 << 20, "{} bytes", bytes.len());
    assert!(
        gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).count()
            > 300
    );
}

#[test]
#[cfg(target_os = "linux")]
fn play_without_a_display_names_the_alternative_and_keeps_an_old_recording() {
    let folder = Folder::with(&[("best", "5 right")]);
    assert!(folder.refusal("play --record best").contains("carom run"));
    assert_eq!(folder.read("best"), b"5 right");
}

#[test]
fn a_run_lasts_as_long_as_its_input_or_its_steps() {
    let folder =
        Folder::with(&[("input", "30 right\n12 right jump\n20"), ("padded", "30 right\n12 right jump\n58")]);
    assert_eq!(folder.run("--input input")["steps"], 62);
    assert_eq!(folder.run("--input input --steps 10")["steps"], 10);
    assert_eq!(folder.run("--input input --steps 100"), folder.run("--input padded"));
    assert_ne!(folder.run("--input input")["hash"], folder.run("--steps 62")["hash"]);
}

#[test]
fn pictures_and_traces_do_not_change_the_result() {
    let folder = Folder::with(&[("route", ROUTE)]);
    let plain = folder.run("--input route --steps 200");
    assert_eq!(
        folder.run("--input route --steps 200 --png a.png --gif a.gif --trace a --set hud=stars"),
        plain
    );
    let picture = tiny_skia::Pixmap::decode_png(&folder.read("a.png")).unwrap();
    assert_eq!((picture.width(), picture.height()), (1280, 720));
    folder.run("--input route --steps 200 --png b.png");
    assert_ne!(folder.read("a.png"), folder.read("b.png"), "the HUD style shows");
}

#[test]
fn a_level_that_cannot_be_read_is_refused_in_one_line() {
    let folder =
        Folder::with(&[("cut.tmx", "<?xml version=\"1.0\"?>\n<map width="), ("foreign.json", "{\"a\": 1}")]);
    for name in ["missing.tmx", "cut.tmx", "foreign.json"] {
        assert!(folder.refusal(&format!("run {name}")).contains(name));
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in
        ["fly", "run --hz 0", "run --steps many", "run --spawn 1", "run --spawn nan,1", "run --set lives"]
    {
        assert_eq!(Folder::with(&[]).carom(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn a_failed_run_leaves_older_output_alone() {
    let folder = Folder::with(&[("trace", "old")]);
    assert!(folder.refusal("run --trace trace --png nowhere/a.png").contains("nowhere/a.png"));
    assert_eq!(folder.read("trace"), b"old");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn help_has_examples_and_the_version_is_the_package_s() {
    let folder = Folder::with(&[]);
    for arguments in ["--help", "play --help", "run --help"] {
        assert!(folder.carom(arguments).out.contains("Examples:"));
    }
    assert_eq!(folder.carom("--version").out.trim(), concat!("carom ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn no_color_turns_colour_off() {
    let is_coloured = |no_color| {
        let folder = Folder::with(&[]);
        let output =
            folder.command("run missing").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
        output.unwrap().stderr.contains(&0x1b)
    };
    assert!(is_coloured("") && !is_coloured("1"));
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("run --steps 100000 --trace -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_level_without_a_player_runs_alone_unless_the_input_is_a_recording() {
    let level = "#......#\n#......#\n#^.....#\n########";
    let folder =
        Folder::with(&[("level", level), ("typed", "60"), ("recorded", "# recorded with hz: 60\n60")]);
    let last_line = |options| {
        let ran = folder.carom(&format!("run level --trace - {options}"));
        (serde_json::from_str::<serde_json::Value>(ran.out.lines().nth(59).unwrap()).unwrap(), ran.err)
    };
    assert!(last_line("--input typed").0["player"].is_null());
    assert_eq!(last_line("--input typed --spawn 70,20").0["player"]["x"], 64.0);
    let (line, message) = last_line("--input recorded");
    assert!(message.contains("so one starts at"), "{message}");
    assert_eq!((&line["player"]["y"], &line["lives"]), (&34.0.into(), &3.into()));
}

#[test]
fn a_start_outside_the_level_gets_a_warning() {
    let warns =
        |spawn| Folder::with(&[]).carom(&format!("run --steps 1 --spawn {spawn}")).err.contains("outside");
    assert_eq!(["-5,100", "100,900", "100,-50", "100,100"].map(warns), [true, true, false, false]);
}

#[test]
#[cfg(unix)]
fn a_run_that_is_killed_leaves_no_draft() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("demo bounce --steps 100000000 --gif a.gif --trace -");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    // Once the trace flows, both outputs are open.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}
