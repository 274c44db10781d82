//! Keeps a user's text from being read as anything but text.

/// Whether a terminal would obey `character`: it is a control, or it changes the direction of writing.
fn is_command(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with what a terminal would obey as `spell` writes it.
fn spelled(text: &str, spell: fn(char) -> String) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if is_command(character) { plain += &spell(character) } else { plain.push(character) }
    }
    plain
}

/// For a terminal: what it would obey is spelled out.
pub fn terminal(text: &str) -> String {
    spelled(text, |character| character.escape_default().collect())
}

/// For an element's content or a double-quoted attribute.
pub(crate) fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// As a quoted DOT label. Graphviz reads both escapes and entities there, and refuses long strings.
pub(crate) fn dot(text: &str) -> String {
    const LONGEST: usize = 500;
    let mut short: String = text.chars().take(LONGEST).collect();
    short.extend((short.len() < text.len()).then_some('…'));
    let line =
        |line| terminal(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", short.lines().map(line).collect::<Vec<_>>().join("\\n"))
}

/// JSON as the content of a `<script>`, which only a `<` can end early.
pub(crate) fn script(data: &str) -> String {
    data.replace('<', "\\u003c")
}

/// JSON for a terminal. JSON itself escapes only the controls below U+0020.
pub fn json(data: &str) -> String {
    spelled(data, |character| format!("\\u{:04x}", u32::from(character)))
}

/// As a cell that no spreadsheet takes for a formula.
pub(crate) fn spreadsheet(text: &str) -> String {
    // Where the semicolon is the separator, a formula could begin after one.
    let part = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    terminal(text).split(';').map(part).collect::<Vec<_>>().join(";")
}

/// As a cell of a Markdown table.
pub(crate) fn markdown(text: &str) -> String {
    let marks = |character| {
        "\\`*_[]<>|&~$".contains(character).then_some('\\').into_iter().chain([character])
    };
    terminal(text).chars().flat_map(marks).collect()
}
