//! Escapes a user's text for each output format, so that the text is never interpreted as markup or as a command.

/// Returns whether `character` is a control character or changes the direction of writing.
fn is_terminal_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces each character that a terminal would interpret with the result of `replacement`.
fn replace_controls(text: &str, replacement: fn(char) -> String) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if is_terminal_control(character) {
            plain += &replacement(character)
        } else {
            plain.push(character)
        }
    }
    plain
}

/// Escapes the characters that a terminal would interpret, such as the start of a colour code.
pub fn terminal(text: &str) -> String {
    replace_controls(text, |character| character.escape_default().collect())
}

/// Escapes text for the content of an HTML element or for a double-quoted attribute.
pub(crate) fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Returns text as a quoted DOT label. Graphviz interprets both backslash escapes and HTML entities in a label. It also
/// rejects long strings, so long text is shortened.
pub(crate) fn dot(text: &str) -> String {
    const LONGEST: usize = 500;
    let mut short: String = text.chars().take(LONGEST).collect();
    short.extend((short.len() < text.len()).then_some('…'));
    let line =
        |line| terminal(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", short.lines().map(line).collect::<Vec<_>>().join("\\n"))
}

/// Escapes JSON for a `<script>` element. Only a `<` can end that element early.
pub(crate) fn script(data: &str) -> String {
    data.replace('<', "\\u003c")
}

/// Escapes JSON for a terminal. JSON itself escapes only the control characters below U+0020.
pub fn json(data: &str) -> String {
    replace_controls(data, |character| format!("\\u{:04x}", u32::from(character)))
}

/// Escapes a CSV cell so that a spreadsheet does not read it as a formula.
pub(crate) fn spreadsheet(text: &str) -> String {
    // Some locales separate cells with semicolons, so a formula could also begin after a semicolon.
    let part = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    terminal(text).split(';').map(part).collect::<Vec<_>>().join(";")
}

/// Escapes text for a cell of a Markdown table.
pub(crate) fn markdown(text: &str) -> String {
    let escaped = |character| {
        "\\`*_[]<>|&~$".contains(character).then_some('\\').into_iter().chain([character])
    };
    terminal(text).chars().flat_map(escaped).collect()
}
