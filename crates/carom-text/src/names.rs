//! Loose matching of typed names and switches, and "did you mean" suggestions for the misspelt.

use crate::quote::{quoted, shortened};

/// How many characters of a name are compared.
const LONGEST: usize = 60;

/// Whether two names differ only in letter case and in how their words are joined.
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a) == letters(b)
}

pub fn parse_flag(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    let (yes, no) = (is_any(["true", "1", "yes", "on"]), is_any(["false", "0", "no", "off"]));
    (yes || no).then_some(yes)
}

/// The name that `given` is a slip or two from, or that starts with the same stem.
pub fn near_miss<'a>(given: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(given, names).filter(|found| found.1).map(|found| found.0)
}

/// Says that `given` is not a known `kind` of thing. The names are Carom's own, so one is always offered.
pub fn unknown<'a>(kind: &str, given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const FEW: usize = 12;
    let known: Vec<_> = known.into_iter().collect();
    let given: String = given.chars().take(LONGEST).collect();
    let (nearest, _) = nearest(&given, known.iter().copied()).unwrap_or_default();
    let choices = if known.len() <= FEW { format!(" (one of {})", known.join(", ")) } else { String::new() };
    format!("unknown {kind} `{given}`; did you mean `{nearest}`?{choices}")
}

/// " (did you mean …?)" for a [`near_miss`], and otherwise nothing.
pub fn suggestion<'a>(misspelt: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    near_miss(misspelt, names).map_or(String::new(), |name| format!(" (did you mean {}?)", quoted(name)))
}

/// The first of the names that are most like `given`, and whether it is a near miss.
fn nearest<'a>(given: &str, names: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, bool)> {
    let plain = |name: &str| letters(&shortened(name, LONGEST));
    let given = plain(given);
    let length = given.chars().count();
    let rank = |name: String| {
        let slips = strsim::osa_distance(&name, &given);
        let stem = name.chars().zip(given.chars()).take_while(|(a, b)| a == b).count();
        let is_near = slips <= (length + 1) / 4 || (stem >= 4 && stem + 1 >= length);
        let share_right = 1.0 - slips as f64 / length.max(name.chars().count()).max(1) as f64;
        (is_near, strsim::jaro_winkler(&name, &given) + share_right)
    };
    let ranked = names.into_iter().map(|name| (name, rank(plain(name))));
    let best = ranked.reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map(|(name, (is_near, _))| (name, is_near))
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| c.is_whitespace() || c == '-' || c == '_', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 6] = ["jump_cut", "jump_height", "air_jumps", "Walls", "Wälder", "longest_frame"];

    #[test]
    fn every_message_offers_the_same_name_for_a_near_miss() {
        let slips = [("jumpHieght", 1), ("air-jump", 2), ("wals", 3), ("WÄLDR", 4), ("longest", 5)];
        for (given, meant) in slips.map(|(given, place)| (given, NAMES[place])) {
            assert_eq!(near_miss(given, NAMES), Some(meant));
            assert!(suggestion(given, NAMES).contains(meant));
            assert!(unknown("name", given, NAMES).contains(&format!("mean `{meant}`")));
        }
    }

    #[test]
    fn a_far_name_is_offered_only_where_one_must_be() {
        assert_eq!((near_miss("air", NAMES), near_miss("", NAMES), near_miss("air", [])), (None, None, None));
        assert_eq!(suggestion("air", NAMES), "");
        assert!(unknown("name", "air", NAMES).contains("mean `air_jumps`"));
    }
}
