//! What other programs make of the files that we write.

use std::path::Path;
use std::process::Command;

use search_core::prelude::*;
use search_trace::{Picture, Recorder, Tone, Trace};

const NAMES: [&str; 4] =
    ["</script><img src=x onerror=alert(1)>", "a\"];x[\"b\\", "<!--<script>", "&lt;\\N{|}"];

/// A search through states and actions whose names look like markup.
fn markup() -> Trace {
    let space = Space::named(|&n: &usize| [(NAMES[n], n + 1)]).goal(NAMES.len() - 1);
    let recorder = Recorder::showing(|&n: &usize| NAMES[n].into(), |name: &&str| name.to_string());
    recorder
        .draw(|&n| Picture::grid(1, [(NAMES[n], Tone::Plain)]))
        .record(Search::new(&space, 0), Bfs::new())
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_any_name_as_text() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, markup().to_dot()).unwrap();
    let output = Command::new("dot").arg("-Tsvg").arg(file.path()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let svg = String::from_utf8_lossy(&output.stdout).replace("&#45;", "-");
    for name in NAMES {
        let text = name
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace('"', "&quot;");
        assert!(svg.contains(&format!(">{text}</text>")), "{name} is not in {svg}");
    }
}

#[test]
#[ignore = "needs Node.js, `npm ci` and Chromium"]
fn the_pages_work_in_a_browser() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pages");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("markup.html"), search_trace::page(NAMES[0], &[markup()])).unwrap();
    let row = |y: usize| {
        (0..40)
            .map(|x| {
                if x % 8 == 4 && (x + y) % 12 > 1 {
                    '@'
                } else {
                    ['.', 'S', 'W'][usize::from(y > 16 && x < 4) + usize::from(y > 20 && x < 4)]
                }
            })
            .collect::<String>()
    };
    let map =
        format!("height 24\nwidth 40\nmap\n{}", (0..24).map(row).collect::<Vec<_>>().join("\n"));
    std::fs::write(folder.join("fences.map"), map).unwrap();
    std::fs::write(
        folder.join("roads.csv"),
        "Asti,Alba,30.5\nAlba,Bra,17\nBra,Cuneo,46.2\nAlba,Cuneo,65\nAsti,Bra,48.1",
    )
    .unwrap();
    std::fs::write(folder.join("level.xsb"), "######|#  . #|#@$  #|#    #|######").unwrap();
    std::fs::write(folder.join("words.list"), "cold cord card ward warm word worm corm").unwrap();
    std::fs::write(folder.join("boards.list"), "412503\n324150\n450123\n123405\n123540").unwrap();
    for (name, arguments) in [
        (
            "grid",
            "trace grid fences.map --from 1,3 --to 38,20 --algo dijkstra,astar,bidirectional-astar",
        ),
        ("graph", "trace graph roads.csv --from Asti --to Cuneo"),
        ("words", "trace words words.list --from cold --to warm"),
        ("rush", "trace rush-hour ooooooooooBoAAooBoooooBooooCCooooooo"),
        ("sokoban", "trace sokoban level.xsb"),
        ("quick", "trace sliding 324150 --algo weighted-astar,greedy,beam --width 2"),
        ("study", "compare sliding --file boards.list --max-expansions 3000"),
        ("sliding", "trace sliding 412503"),
        ("astar", "trace sliding 324150 --algo astar"),
        ("lock", "trace lock 0202 --deadends 0201,0101,0102,1212,2002 --algo bidirectional-bfs"),
        ("tree", "trace tree 3,9,20,4,8,15,7,1,2,6,null,5 --algo branch-and-bound"),
        ("race", "trace sliding 324150 --algo bfs --algo bidirectional-bfs --algo astar"),
        ("deepening", "trace sliding 324150 --algo idastar,dfs,dijkstra"),
        ("pancake", "trace pancake 3,1,5,2,4 --algo astar"),
        ("hanoi", "trace hanoi --discs 3"),
        ("unsolvable", "trace sliding 123540"),
        ("large", "trace sliding 867254301"),
        ("compare", "compare sliding 450123"),
        ("explore", "explore sliding --size 3x3"),
    ] {
        let run = |extra: &[&str]| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_statespace"));
            let output = command
                .current_dir(&folder)
                .args(arguments.split(' '))
                .args(extra)
                .output()
                .unwrap();
            assert!(output.status.success(), "{arguments}: {output:?}");
            output.stdout
        };
        run(&["--html", &format!("{name}.html")]);
        std::fs::write(folder.join(format!("{name}.txt")), run(&[])).unwrap();
    }
    assert!(
        Command::new("node")
            .args(["--test", "tests/pages.test.mjs"])
            .env("PAGES", folder)
            .status()
            .unwrap()
            .success()
    );
}
