//! The page's settings and roles as a `carom.toml`, written into the one that was brought.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use carom_game::{Recording, Stage, Start};
use carom_levels::{Rule, Selector};
use carom_project::{Config, FILE_NAME, Source};
use carom_text::same_name;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::loaded::Loaded;
use crate::commands::load::{LevelArgs, Setup};
use crate::host::{files, output};

/// Changes go to the top of the file, for the whole game, unless something there outranks them. Then they go under
/// the level's name. Which is needed is found by reading each draft back.
pub fn write(loaded: &Loaded) -> Result<String> {
    let brought = loaded.fitted.config.as_ref().map(|path| files::SOURCE.read_text(path)).transpose()?;
    // The reader of settings takes no-break spaces for spaces.
    let parse = |text: &String| text.parse().or_else(|_| text.replace('\u{a0}', " ").parse());
    let document: DocumentMut = brought.as_ref().map(parse).transpose()?.unwrap_or_default();
    let (wanted, mut last) = (fingerprint(&loaded.setup, loaded.choice.hz)?, String::new());
    for name in names(loaded)? {
        for is_shared in [true, false] {
            last = draft(document.clone(), loaded, name.as_deref(), is_shared)?;
            if read_back(loaded, &last).is_ok_and(|got| got == wanted) {
                return Ok(last);
            }
        }
    }
    output::warn(
        "this carom.toml does not play quite as the page does: some of its roles outrank each other",
    );
    Ok(last)
}

/// What `[levels.NAME]` may call the level, the best first. The built-in one has no file to be named by.
fn names(loaded: &Loaded) -> Result<Vec<Option<String>>> {
    let (LevelArgs { path, config, all_levels, .. }, level) = (&loaded.fitted, &loaded.setup.level);
    let Some(path) = path else { return Ok(vec![None]) };
    let config = config.as_ref().map(|file| Config::read(files::SOURCE, file)).transpose()?;
    let known = config.and_then(|config| config.name_for(path, level).map(str::to_owned));
    // A name that the file has for a room may be that of its whole project.
    let names = match level.level_names().len() > 1 && !all_levels {
        true => [Some(level.full_name()), known],
        false => [known, path.file_stem().map(|stem| stem.to_string_lossy().into())],
    };
    Ok(names.into_iter().filter(Option::is_some).collect())
}

fn draft(mut document: DocumentMut, loaded: &Loaded, level: Option<&str>, is_shared: bool) -> Result<String> {
    // A start, a tile's number and an object's id mean something else in each level.
    for (&key, value) in &loaded.choice.settings {
        let has_its_own = level.is_some() && key_of(section(&mut document.clone(), level)?, &[key]).is_some();
        let own = level.filter(|_| !is_shared || has_its_own || key == "spawn");
        set(section(&mut document, own)?, key, value.parse().unwrap_or_else(|_| value.into()));
    }
    for rule in &loaded.fitted.roles {
        let own =
            level.filter(|_| !is_shared || matches!(rule.selector, Selector::Tile(_) | Selector::Id(_)));
        add_rule(section(&mut document, own)?, rule)?;
    }
    let advice = if loaded.fitted.no_guess { "# Use it with --no-guess.\n" } else { "" };
    Ok(format!("{advice}{document}"))
}

fn section<'a>(document: &'a mut DocumentMut, level: Option<&str>) -> Result<&'a mut dyn TableLike> {
    let Some(level) = level else { return Ok(document.as_table_mut()) };
    let levels = entry(document.as_table_mut(), &["levels", "level"]).as_table_like_mut();
    levels.and_then(|levels| entry(levels, &[level]).as_table_like_mut()).context("`levels` is not a table")
}

/// The key under which a table has one of these names, in any spelling.
fn key_of(table: &dyn TableLike, names: &[&str]) -> Option<String> {
    table.iter().map(|(key, _)| key.to_owned()).find(|key| names.iter().any(|name| same_name(key, name)))
}

/// If there is none, it is a new table with the first of the names.
fn entry<'a>(table: &'a mut dyn TableLike, names: &[&str]) -> &'a mut Item {
    let key = key_of(table, names).unwrap_or_else(|| {
        let mut new = Table::new();
        new.set_implicit(true);
        table.insert(names[0], Item::Table(new));
        names[0].to_owned()
    });
    table.entry(&key).or_insert(Item::None)
}

fn set(section: &mut dyn TableLike, name: &str, mut value: Value) {
    let inner = key_of(section, &["settings"]).and_then(|key| section.get_mut(&key)?.as_table_like_mut());
    if let Some(inner) = inner.filter(|inner| key_of(*inner, &[name]).is_some()) {
        return set(inner, name, value);
    }
    match key_of(section, &[name]).and_then(|key| section.get_mut(&key)?.as_value_mut()) {
        Some(old) => {
            value.decor_mut().clone_from(old.decor());
            *old = value;
        }
        None => drop(section.insert(name, Item::Value(value))),
    }
}

fn add_rule(section: &mut dyn TableLike, rule: &Rule) -> Result<()> {
    let roles = entry(section, &["roles", "role"]);
    // It may also be a list of whole rules, of which the last counts.
    let Some(table) = roles.as_table_like_mut() else {
        return list(roles).map(|list| list.push(rule.to_string()));
    };
    let is_same =
        |value: &Value| value.as_str().and_then(|text| text.parse().ok()).as_ref() == Some(&rule.selector);
    let mut emptied = Vec::new();
    for (role, selectors) in table.iter_mut() {
        if let Some(list) = selectors.as_array_mut().filter(|list| list.iter().any(is_same)) {
            list.retain(|value| !is_same(value));
            list.fmt();
        }
        if selectors.as_value().is_some_and(is_same) || selectors.as_array().is_some_and(Array::is_empty) {
            emptied.push(role.to_owned());
        }
    }
    emptied.iter().for_each(|role| drop(table.remove(role)));
    let key = key_of(table, &[rule.role.name()]).unwrap_or(rule.role.name().to_owned());
    list(table.entry(&key).or_insert(Item::Value(Array::new().into())))
        .map(|list| list.push(rule.selector.to_string()))
}

/// One string stands for a list of it.
fn list(item: &mut Item) -> Result<&mut Array> {
    if let Some(only) = item.as_str() {
        *item = Item::Value(Array::from_iter([only]).into());
    }
    item.as_array_mut().context("a role has neither a selector nor a list of them")
}

/// What the command would make of the level with this file and no options.
fn read_back(loaded: &Loaded, text: &str) -> Result<String> {
    let path =
        loaded.fitted.config.clone().or_else(|| Some(loaded.fitted.path.as_ref()?.with_file_name(FILE_NAME)));
    let source = Source::Memory(&|_| Ok(text.into()));
    let config = Config::read(source, path.as_deref().unwrap_or(Path::new(FILE_NAME)))?;
    fingerprint(
        &LevelArgs { roles: Vec::new(), ..loaded.fitted.clone() }.load_with(config)?,
        loaded.choice.hz,
    )
}

fn fingerprint(setup: &Setup, hz: u32) -> Result<String> {
    let notes = Recording::default().made_on(setup.game(hz, Start::Anywhere)?.stage());
    Ok(format!("{notes}{:?}", Stage::values_of(Arc::clone(&setup.level), &setup.settings)?))
}

#[cfg(test)]
mod tests {
    use super::super::choice::Choice;
    use super::*;

    fn drafted(brought: &str, parameters: &[(&str, &str)], level: Option<&str>, is_shared: bool) -> String {
        let parameters = Vec::from_iter(parameters.iter().map(|&(name, value)| (name.into(), value.into())));
        let choice = Choice::read(None, &parameters);
        let mut loaded = Loaded::read(Choice::read(None, &[])).unwrap();
        (loaded.fitted, loaded.choice) = (choice.level.clone(), choice);
        draft(brought.parse().unwrap(), &loaded, level, is_shared).unwrap()
    }

    #[test]
    fn a_file_keeps_its_comments_spellings_and_tables() {
        let brought = "# Ours\nJump-Height = 40 # measured\n\n[settings]\nlives = 2\n\n[roles]\nsolid = [\"layer:A\", \"layer:B\"]\ncoin = \"class:Gem\"\n";
        let changes = [
            ("set", "jump_height=64.5"),
            ("set", "lives=9"),
            ("set", "mode=top-down"),
            ("spawn", "4,8"),
            ("role", "coin=layer:A"),
            ("role", "hazard=tile:7"),
        ];
        assert_eq!(
            drafted(brought, &changes, Some("a.b"), true),
            "# Ours\nJump-Height = 64.5 # measured\nmode = \"top-down\"\n\n[settings]\nlives = 9\n\n[roles]\nsolid = [\"layer:B\"]\n\
             coin = [\"class:Gem\", \"layer:A\"]\n\n[levels.\"a.b\"]\nspawn = \"4,8\"\n\n[levels.\"a.b\".roles]\nhazard = [\"tile:7\"]\n"
        );
    }

    #[test]
    fn lists_of_rules_and_inline_tables_are_added_to() {
        let changes = [("set", "dash=on"), ("role", "ladder=layer:A")];
        let text =
            drafted("levels = { Cave = { roles = \"solid=layer:A\" } }\n", &changes, Some("cave"), false);
        let file = carom_game::SettingsFile::parse(&text).unwrap();
        let rules = Vec::from_iter(file.levels[0].1.roles.iter().map(|rule| rule.item.to_string()));
        assert_eq!((file.levels.len(), rules), (1, vec!["solid=layer:A".into(), "ladder=layer:A".into()]));
    }
}
