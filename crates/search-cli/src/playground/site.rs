//! Writes the playground as a static site, which any web host can serve.
//!
//! Each file ends with a signature that holds a checksum of the rest. A file is replaced only if it has a valid
//! signature, so the command never overwrites the user's own file, or a generated file that the user has edited.

use std::io::{self, Write};
use std::path::Path;

use super::wasm_build::{self, Features};
use super::{Playground, WORKER};
use crate::error::Failure;
use crate::output::replace::Draft;

struct SiteFile {
    name: &'static str,
    /// The text before and after the signature, which makes the signature a comment in this type of file.
    comment: [&'static str; 2],
}

/// The comment's prefix begins a WebAssembly custom section, whose name is the 24 bytes of the signature.
const MODULE: SiteFile = SiteFile { name: "engines.wasm", comment: ["\x00\x19\x18", ""] };
const SCRIPT: SiteFile = SiteFile { name: "worker.js", comment: ["// ", "\n"] };
const PAGE: SiteFile = SiteFile { name: "index.html", comment: ["<!-- ", " -->\n"] };

impl SiteFile {
    fn signature(&self, contents: &[u8]) -> String {
        let [open, close] = self.comment;
        format!("{open}statespace site {:08x}{close}", crc32fast::hash(contents))
    }

    /// Returns an error if `folder` has a file of this name that this command did not write.
    fn check_replaceable(&self, folder: &Path) -> Result<(), Failure> {
        let path = folder.join(self.name);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            read => read.map_err(|error| Failure::file("read", &path, error))?,
        };
        let (contents, signature) =
            bytes.split_at(bytes.len().saturating_sub(self.signature(&[]).len()));
        if signature == self.signature(contents).as_bytes() {
            return Ok(());
        }
        let cause = format!(
            "{} was not written by this command, or has been edited since: move the file, or choose another folder",
            path.display()
        );
        Err(Failure::input("--site", cause))
    }

    fn write(&self, folder: &Path, contents: &[u8]) -> Result<(), Failure> {
        let path = folder.join(self.name);
        let written = Draft::of(&path).and_then(|draft| {
            draft.file().write_all(contents)?;
            draft.file().write_all(self.signature(contents).as_bytes())?;
            draft.persist()
        });
        written.map_err(|error| Failure::file("write", &path, error))
    }
}

/// Builds the program as WebAssembly, and writes the site's three files into `folder`.
pub fn write(playground: &Playground, folder: &Path, features: &Features) -> Result<(), Failure> {
    if let Some((flag, _)) = playground.files.first() {
        return Err(Failure::input(format!("--{flag}"), "a static site cannot read a file"));
    }
    let check =
        || [PAGE, SCRIPT, MODULE].iter().try_for_each(|file| file.check_replaceable(folder));
    check()?;
    let module = wasm_build::build(features)?;
    let module = std::fs::read(&module).map_err(|error| Failure::file("read", &module, error))?;
    // The build takes minutes, and the folder may have changed in the meantime.
    check()?;
    std::fs::create_dir_all(folder).map_err(|error| Failure::file("create", folder, error))?;
    MODULE.write(folder, &module)?;
    SCRIPT.write(folder, WORKER.as_bytes())?;
    PAGE.write(folder, playground.page(true).as_bytes())
}

#[test]
fn only_a_file_that_is_exactly_as_it_was_written_may_be_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for file in [PAGE, SCRIPT, MODULE] {
        file.write(folder.path(), b"contents").unwrap();
        assert!(file.check_replaceable(folder.path()).is_ok());
        let path = folder.path().join(file.name);
        std::fs::write(&path, [b"edited ", &std::fs::read(&path).unwrap()[..]].concat()).unwrap();
        assert!(file.check_replaceable(folder.path()).is_err());
    }
}
