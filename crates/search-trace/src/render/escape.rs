//! Keeps a user's text from being read as anything but text.

/// For a terminal: control characters are spelled out.
pub(crate) fn terminal(text: &str) -> String {
    let spell = |character: char| {
        if character.is_control() {
            character.escape_default().collect()
        } else {
            character.to_string()
        }
    };
    text.chars().map(spell).collect()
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

/// As a line of JSON. JSON leaves the control characters from U+007F up as they are.
pub(crate) fn json_line(value: &serde_json::Value) -> String {
    let spell = |character: char| {
        if character.is_control() {
            format!("\\u{:04x}", u32::from(character))
        } else {
            character.to_string()
        }
    };
    let line = value.to_string();
    let line =
        if line.contains(char::is_control) { line.chars().map(spell).collect() } else { line };
    line + "\n"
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
