//! The checkpoint file, which records the completed layers. `docs/scale.md` describes its format.

use std::path::Path;

use crate::error::Error;

pub(super) const HEADER: &str = "statespace checkpoint ";
/// The supported versions of the format. Version 2 adds the `rules` line. A checkpoint with an empty stamp is written
/// as version 1.
const VERSIONS: [&str; 2] = ["1", "2"];
pub(super) const MAX_PARTS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Checkpoint {
    pub identity: Identity,
    /// The stamp that identifies the rules with which the layers were computed.
    pub rules: String,
    /// The number of files that each layer is split into.
    pub parts: usize,
    pub layers: Vec<u64>,
    pub is_complete: bool,
}

/// The properties of a search that must match before a run can resume from a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    /// The name of the problem. It contains no line breaks.
    pub name: String,
    pub fingerprint: u32,
    pub width: usize,
    pub is_reversible: bool,
    pub wants_path: bool,
}

impl Checkpoint {
    pub fn to_text(&self) -> String {
        let Self { identity, rules, parts, layers, is_complete } = self;
        let Identity { name, fingerprint, width, is_reversible, wants_path } = identity;
        let layers: Vec<_> = layers.iter().map(u64::to_string).collect();
        let version = if rules.is_empty() { "1".to_owned() } else { format!("2\nrules {rules}") };
        let body = format!(
            "{HEADER}{version}\nname {name}\nfingerprint {fingerprint}\nwidth {width}\nreversible {is_reversible}\n\
             path {wants_path}\nparts {parts}\nlayers {}\ncomplete {is_complete}\n",
            layers.join(" ")
        );
        format!("{body}checksum {}\n", crc32fast::hash(body.as_bytes()))
    }

    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let text = String::from_utf8_lossy(bytes);
        match text.lines().next().and_then(|line| line.strip_prefix(HEADER)) {
            Some(version) if !VERSIONS.contains(&version) && version.parse::<u32>().is_ok() => {
                Err(Error::UnknownVersion { path: path.into(), version: version.into() })
            }
            // Formatting the parsed checkpoint must reproduce the text exactly. This verifies the checksum and the
            // layout.
            _ => Self::fields(&text)
                .filter(|read| read.to_text() == text)
                .ok_or_else(|| Error::Damaged(path.into())),
        }
    }

    fn fields(text: &str) -> Option<Self> {
        let mut lines = text.lines().skip(1).peekable();
        let rules = lines.next_if(|line| line.starts_with("rules "));
        let mut values = lines.map(value);
        let identity = Identity {
            name: values.next()?.into(),
            fingerprint: values.next()?.parse().ok()?,
            width: values.next()?.parse().ok()?,
            is_reversible: values.next()?.parse().ok()?,
            wants_path: values.next()?.parse().ok()?,
        };
        Some(Self {
            identity,
            rules: rules.map_or("", value).into(),
            parts: values.next()?.parse().ok().filter(|parts| (1..=MAX_PARTS).contains(parts))?,
            layers: values
                .next()?
                .split_whitespace()
                .map(|size| size.parse().ok())
                .collect::<Option<_>>()?,
            is_complete: values.next()?.parse().ok()?,
        })
    }
}

/// Returns the rest of a line after its first word.
fn value(line: &str) -> &str {
    line.split_once(' ').map_or("", |(_, value)| value)
}
