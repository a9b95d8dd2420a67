//! Input files: on each line, a number of steps and the buttons held during them. A direction with a
//! number, such as `right=0.5`, is the tilt of a stick.

use std::fmt;

use carom::Input;
use carom_text::unknown;

use crate::error::{LineError, ParseError};

/// In the order of [`Input::to_bits`].
const BUTTONS: [&str; 6] = ["left", "right", "up", "down", "jump", "dash"];
const TILT: &str = "a stick's tilt is a direction and a number from 0 to 1, as in `right=0.5`";
/// Starts a comment that says what a recording was made with.
const NOTE: &str = "# recorded with ";

/// The inputs of a run. Its `Display` form is the input file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// What it was made with, such as `("version", "0.1.0")`.
    pub notes: Vec<(String, String)>,
    /// Each stretch of unchanged buttons, with the step before which it ends.
    stretches: Vec<(u64, Input)>,
}

impl Recording {
    pub fn parse(text: &str) -> Result<Self, LineError> {
        let mut recording = Self::default();
        for (text, line) in text.lines().zip(1..) {
            recording.parse_line(text.trim()).map_err(|cause| LineError { line, cause })?;
        }
        Ok(recording)
    }

    fn parse_line(&mut self, line: &str) -> Result<(), ParseError> {
        if let Some((subject, value)) = line.strip_prefix(NOTE).and_then(|note| note.split_once(':')) {
            self.notes.push((subject.trim().to_owned(), value.trim().to_owned()));
        }
        let content = line.split_once('#').map_or(line, |(before, _)| before);
        let content = content.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '+');
        let mut words = content.split(separates).filter(|word| !word.is_empty());
        let Some(count) = words.next() else { return Ok(()) };
        let count: u32 = count.parse().map_err(|_| {
            let expected = "a line starts with a whole number of steps, as in `30 right`";
            ParseError::Syntax(format!("{expected}, not with `{count:.40}`"))
        })?;
        let (mut bits, mut tilts) = (0, [None; 4]);
        for word in words {
            if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
                return Err(ParseError::Syntax(format!("`{word:.40}` is no button; {TILT}")));
            }
            let (name, tilt) = word.split_once('=').map_or((word, None), |(name, tilt)| (name, Some(tilt)));
            let button = BUTTONS.iter().position(|button| button.eq_ignore_ascii_case(name));
            let button = button.ok_or_else(|| ParseError::UnknownName(unknown("button", name, BUTTONS)))?;
            match (tilt.map(str::parse::<f32>), tilts.get_mut(button)) {
                (None, _) => bits |= 1 << button,
                (Some(_), Some(Some(_))) => {
                    return Err(ParseError::Syntax(format!("`{name}` is tilted twice")));
                }
                (Some(Ok(tilt)), Some(kept)) if (0.0..=1.0).contains(&tilt) => *kept = Some(tilt),
                _ => return Err(ParseError::Syntax(format!("{TILT}, not `{word:.40}`"))),
            }
        }
        let [left, right, up, down] = tilts.map(Option::unwrap_or_default);
        let input = Input::from_bits(bits).stick(right - left, up - down);
        self.hold(input.map_err(|error| ParseError::Syntax(error.to_string()))?, count.into());
        Ok(())
    }

    pub fn steps(&self) -> u64 {
        self.stretches.last().map_or(0, |&(end, _)| end)
    }

    /// What is held during a step, counted from zero. Nothing is held after the end.
    pub fn at(&self, step: u64) -> Input {
        let stretch = self.stretches.partition_point(|&(end, _)| end <= step);
        self.stretches.get(stretch).map_or_else(Input::default, |&(_, buttons)| buttons)
    }

    pub fn iter(&self) -> impl Iterator<Item = Input> {
        (0..self.steps()).map(|step| self.at(step))
    }

    pub fn push(&mut self, input: Input) {
        self.hold(input, 1);
    }

    /// Keeps only the first `steps` steps.
    pub fn truncate(&mut self, steps: u64) {
        if steps < self.steps() {
            let cut = self.at(steps);
            self.stretches.retain(|&(end, _)| end <= steps);
            self.hold(cut, steps - self.steps());
        }
    }

    fn hold(&mut self, buttons: Input, steps: u64) {
        match self.stretches.last_mut() {
            Some((end, last)) if *last == buttons => *end += steps,
            _ if steps > 0 => self.stretches.push((self.steps() + steps, buttons)),
            _ => {}
        }
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (subject, value) in &self.notes {
            writeln!(f, "{NOTE}{subject}: {value}")?;
        }
        let mut start = 0;
        for &(end, buttons) in &self.stretches {
            write!(f, "{}", end - start)?;
            for (_, name) in BUTTONS.iter().enumerate().filter(|&(bit, _)| buttons.to_bits() >> bit & 1 == 1)
            {
                write!(f, " {name}")?;
            }
            let stick = buttons.left(false).right(false).up(false).down(false);
            let (right, up) = (stick.horizontal(), stick.vertical());
            for (name, tilt) in BUTTONS.iter().zip([-right, right, up, -up]).filter(|&(_, tilt)| tilt > 0.0) {
                write!(f, " {name}={tilt}")?;
            }
            writeln!(f)?;
            start = end;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIDY: &str = "# recorded with hz: 60\n30 right\n12 right jump\n20\n1 left up down dash\n";

    #[test]
    fn a_file_typed_any_old_way_is_the_tidy_one() {
        let typed = "# recorded with hz: 60\n\n 10\tRIGHT\n20 Right # run\n0 up\n12,jump, right\n20,,\n1 dash+down up left";
        let recording = Recording::parse(typed).unwrap();
        assert_eq!(recording.to_string(), TIDY);
        assert_eq!(recording.steps(), 63);
        let jumping: Vec<_> = (0..70).filter(|&step| recording.at(step).jump).collect();
        assert_eq!(jumping, Vec::from_iter(30..42));
    }

    #[test]
    fn a_stick_is_kept_exactly() {
        let typed = Recording::parse("5 Right = .5, down=0.25 jump").unwrap();
        assert_eq!(typed.at(0), Input::default().jump(true).stick(0.5, -0.25).unwrap());
        let mut recording = Recording::default();
        (0..5000_u32).for_each(|seed| recording.push(Input::unpack(seed.wrapping_mul(0x9e37_79b9))));
        assert_eq!(Recording::parse(&recording.to_string()).unwrap(), recording);
        for bad in
            ["right=2", "right=-0.5", "right=nan", "jump=1", "right=", "right=0,5", "right .5", "up=1 up=0"]
        {
            let message = Recording::parse(&format!("1 {bad}")).unwrap_err().to_string();
            assert!(message.contains("tilt"), "{bad}: {message}");
        }
    }

    #[test]
    fn truncating_keeps_exactly_the_first_steps() {
        let whole = Recording::parse(TIDY).unwrap();
        for steps in 0..70 {
            let mut cut = whole.clone();
            cut.truncate(steps);
            assert!(cut.iter().eq(whole.iter().take(steps as usize)));
        }
    }
}
