//! Where results go: standard output, standard error, and files that are replaced atomically.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, bail, ensure};

use super::{IN_BROWSER, page};

/// Writes a line of the result. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(line: impl Display) -> Result<()> {
    if IN_BROWSER {
        page::tell("result", line);
        return Ok(());
    }
    Ok(writeln!(io::stdout().lock(), "{line}")?)
}

pub fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

pub fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

/// Reports why the program stops, and gives its exit status.
pub fn fail(error: &anyhow::Error) -> u8 {
    let mut causes = error.chain().filter_map(|e| e.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    tell("error", AnsiColor::Red, format_args!("{error:#}"));
    2
}

fn tell(label: &'static str, color: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    // Messages quote files, whose text must not steer the terminal.
    let message = carom_text::printable(&message.to_string());
    if IN_BROWSER {
        return page::tell(label, message);
    }
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Fails now if an output cannot be written, or would replace another or one of the input
/// files, so that neither a long job nor a level is lost to a mistyped path. Each output comes with
/// the name of its option.
pub fn check_outputs<'a>(
    outputs: &[(&str, &Option<PathBuf>)],
    read: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Prose> {
    let outputs = outputs.iter().filter_map(|&(option, path)| Some((option, path.as_deref()?)));
    let read: Vec<_> = read.into_iter().collect();
    let mut taken = Vec::new();
    for (option, path) in outputs {
        if let Some(target) = destination(path) {
            if !is_stream(path)
                && let Some(source) = read.iter().find(|source| destination(source).as_ref() == Some(&target))
            {
                bail!("{option} would replace {}, which is part of this command's input", source.display());
            }
            if let Some((other, _)) = taken.iter().find(|(_, other)| *other == target) {
                bail!("{other} and {option} both write to {}; give each its own file", path.display());
            }
            taken.push((option, target));
        }
        // Opening a pipe and closing it again would end its reader.
        if !is_stream(path) {
            AtomicFile::create(path)?;
        }
    }
    Ok(Prose { is_displaced: taken.iter().any(|(_, target)| is_stdout(target)) })
}

/// Where a command's result goes when it is in words: to standard output, unless an output is there.
#[derive(Clone, Copy, Default)]
pub struct Prose {
    is_displaced: bool,
}

impl Prose {
    pub fn print(self, line: impl Display) -> Result<()> {
        if self.is_displaced { Ok(writeln!(io::stderr().lock(), "{line}")?) } else { print(line) }
    }
}

/// One name for a file, however a path spells it and whether or not it exists yet. A device such as
/// `/dev/null` has none, since it may be written to twice.
fn destination(path: &Path) -> Option<PathBuf> {
    if is_stream(path) {
        return is_stdout(path).then(|| "-".into());
    }
    fs::canonicalize(path).ok().or_else(|| {
        let path = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    })
}

/// Whether a path is a pipe or a device, which can be written to but not replaced.
pub fn is_stream(path: &Path) -> bool {
    is_stdout(path) || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

/// A file that takes the place of an older one only once it is complete.
pub struct AtomicFile {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
    /// Where the bytes wait. It has no name, so a run that is killed leaves nothing behind. A stream
    /// has none.
    draft: Option<File>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "it is a folder");
        if is_stream(path) {
            let stream: Box<dyn Write> =
                if is_stdout(path) { Box::new(io::stdout()) } else { Box::new(File::create(path)?) };
            return Ok(Self { path: path.to_owned(), writer: BufWriter::new(stream), draft: None });
        }
        // Write through a symbolic link rather than over it.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().filter(|folder| folder.is_dir());
        let draft = tempfile::tempfile_in(folder.context("its folder does not exist")?)?;
        Ok(Self { path, writer: BufWriter::new(Box::new(draft.try_clone()?)), draft: Some(draft) })
    }

    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        drop(self.writer);
        let Some(draft) = self.draft else { return Ok(()) };
        Self::replace(&self.path, draft).with_context(|| cannot_write(&self.path))
    }

    /// Only a file with a name can be renamed, so the draft is copied to one first.
    fn replace(path: &Path, mut draft: File) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        let mut copy =
            tempfile::Builder::new().prefix(".carom-").make_in(folder, |copy| File::create_new(copy))?;
        if let Ok(existing) = fs::metadata(path) {
            copy.as_file().set_permissions(existing.permissions())?;
        }
        draft.rewind()?;
        io::copy(&mut draft, copy.as_file_mut())?;
        copy.into_temp_path().persist(path).map_err(|failure| failure.error)
    }

    fn explain(&self, error: &io::Error) -> io::Error {
        let message = format!("{}: {error}", cannot_write(&self.path));
        io::Error::new(error.kind(), message)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|e| self.explain(&e))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|e| self.explain(&e))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
