//! Checks that `docs/course.md` is generated from the text that the playground shows, and that the loops it quotes are
//! the engines' own.

use serde_json::Value;

const SOURCE: &str = "../crates/search-cli/src/playground/course.md";
const DOCUMENT: &str = "../docs/course.md";
const REGENERATE: &str = "UPDATE_COURSE=1 cargo test --test course";

/// Converts the source of the course to plain Markdown. `playground/course.rs` in `search-cli` describes the directives.
fn document(source: &str) -> String {
    let mut sections = source.split("\n@");
    let mut blocks = vec![
        format!("<!-- Generated from {SOURCE}. Edit that file, and run `{REGENERATE}`. -->"),
        sections.next().unwrap().trim().to_string(),
    ];
    let sections = Vec::from_iter(sections.map(|section| {
        let (line, text) = section.split_once('\n').unwrap_or((section, ""));
        let (directive, argument) = line.split_once(' ').unwrap_or((line, ""));
        (directive, argument, text.trim())
    }));
    let mut lesson_number = 0;
    for (index, &(directive, argument, text)) in sections.iter().enumerate() {
        match directive {
            "lesson" => {
                lesson_number += 1;
                let title = argument.split_once(' ').unwrap().1.replace('*', "\\*");
                blocks.push(format!("## {lesson_number}. {title}"));
            }
            "setup" => blocks.extend([describe_setup(argument), text.to_string()]),
            "task" => {
                let parts = sections[index + 1..]
                    .iter()
                    .take_while(|part| ["hint", "right", "wrong"].contains(&part.0));
                blocks.extend(describe_task(argument, text, &Vec::from_iter(parts.copied())));
            }
            "doc" => blocks.push(text.to_string()),
            _ => {}
        }
    }
    blocks.join("\n\n") + "\n"
}

/// Describes the problem that a lesson opens, for a reader who does not see the page.
fn describe_setup(json: &str) -> String {
    let setup: Value = serde_json::from_str(json).unwrap();
    let [puzzle, text] = ["puzzle", "text"].map(|field| setup[field].as_str().unwrap());
    let opening = format!("*In the playground, this lesson opens the `{puzzle}` puzzle.*");
    match (puzzle, setup["mode"].as_str()) {
        ("graph", _) if text.lines().count() > 10 => opening,
        ("lock", _) | (_, Some("code")) => opening,
        _ => format!("{opening}\n\n```text\n{text}\n```"),
    }
}

/// Describes a task. `parts` holds the directive, the argument and the text of each of its hints and responses.
fn describe_task(kind: &str, instruction: &str, parts: &[(&str, &str, &str)]) -> Vec<String> {
    let hidden = |title: &str, text: &str| {
        format!("<details><summary>{title}</summary>\n\n{text}\n\n</details>")
    };
    let mut blocks = vec![format!("**Your turn.** {instruction}")];
    if kind == "choice" {
        blocks.push(Vec::from_iter(parts.iter().map(|part| format!("- {}", part.1))).join("\n"));
    }
    for &(_, title, text) in parts.iter().filter(|part| part.0 == "hint") {
        blocks.push(hidden(&format!("Hint: {title}"), text));
    }
    let &(_, outcome, text) = parts.iter().find(|part| part.0 == "right").unwrap();
    blocks.push(match kind {
        "choice" | "number" => hidden("Answer", &format!("**{outcome}.** {text}")),
        _ => hidden("When you have done it", text),
    });
    blocks
}

#[test]
fn the_document_is_up_to_date() {
    let expected = document(&std::fs::read_to_string(SOURCE).unwrap());
    if std::env::var_os("UPDATE_COURSE").is_some() {
        std::fs::write(DOCUMENT, &expected).unwrap();
    }
    let actual = std::fs::read_to_string(DOCUMENT).unwrap();
    assert!(actual == expected, "docs/course.md is out of date: run `{REGENERATE}`");
}

#[test]
fn each_quote_is_in_the_file_that_it_names() {
    let course = std::fs::read_to_string(SOURCE).unwrap();
    let mut files = Vec::new();
    for quote in course.split("```rust,ignore\n// ").skip(1) {
        let (file, code) = quote.split_once("```").unwrap().0.split_once('\n').unwrap();
        let source = std::fs::read_to_string(format!("../crates/search-core/src/{file}")).unwrap();
        let indented: String = code.lines().map(|line| format!("        {line}\n")).collect();
        assert!(source.contains(&indented), "{file} no longer has:\n{code}");
        files.push(file.trim_start_matches("engine/"));
    }
    assert_eq!(files, ["bfs.rs", "idastar.rs", "bidirectional_bfs.rs", "dijkstra.rs", "astar.rs"]);
}
