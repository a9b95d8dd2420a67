//! Loose matching of typed names and switches, and "did you mean" suggestions for the misspelt.

use crate::quote::{quoted, shortened};

/// Whether two names differ only in letter case and in how their words are joined.
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a) == letters(b)
}

pub fn parse_flag(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    let (yes, no) = (is_any(["true", "1", "yes", "on"]), is_any(["false", "0", "no", "off"]));
    (yes || no).then_some(yes)
}

/// Says that `given` is not a known `kind` of thing. The names are Carom's own, so one is always offered.
pub fn unknown<'a>(kind: &str, given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const FEW: usize = 12;
    let known: Vec<_> = known.into_iter().collect();
    let given: String = given.chars().take(60).collect();
    let likeness = |name: &str| {
        let (name, given) = (letters(name), letters(&given));
        strsim::jaro_winkler(&name, &given) + strsim::normalized_damerau_levenshtein(&name, &given)
    };
    let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
    let choices = if known.len() <= FEW { format!(" (one of {})", known.join(", ")) } else { String::new() };
    format!("unknown {kind} `{given}`; did you mean `{nearest}`?{choices}")
}

/// " (did you mean …?)" if one of the names is close to the misspelt one, and otherwise nothing.
pub fn suggestion<'a>(misspelt: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let plain = |name| shortened(name, 60).to_lowercase();
    let misspelt = shortened(misspelt, 60).to_lowercase();
    let distances = names.into_iter().map(|name| (strsim::osa_distance(&misspelt, &plain(name)), name));
    match distances.min() {
        Some((distance, name)) if distance <= 1 + misspelt.len() / 4 => {
            format!(" (did you mean {}?)", quoted(name))
        }
        _ => String::new(),
    }
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| c.is_whitespace() || c == '-' || c == '_', "")
}
