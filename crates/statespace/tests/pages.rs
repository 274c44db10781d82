//! Tests the HTML pages in a browser, and the DOT output in Graphviz.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use search_core::prelude::*;
use search_trace::{Picture, Recorder, Tone, Trace, format};
use serde_json::json;

const NAMES: [&str; 4] =
    ["</script><img src=x onerror=alert(1)>", "a\"];x[\"b\\", "<!--<script>", "&lt;\\N{|}"];

/// The name of each page, and the arguments that generate it.
const PAGES: &str = "
    grid: trace grid fences.map --from 1,3 --to 38,20 --algo dijkstra,astar,bidirectional-astar
    berlin: trace grid berlin.map --from 9,25 --to 245,251 --algo dijkstra,astar
    graph: trace graph roads.csv --from Asti --to Cuneo
    words: trace words words.list --from cold --to warm
    rush: trace rush-hour ooooooooooBoAAooBoooooBooooCCooooooo
    sokoban: trace sokoban level.xsb
    quick: trace sliding 324150 --algo weighted-astar,greedy,beam --width 2
    sliding: trace sliding 412503
    astar: trace sliding 324150 --algo astar
    lock: trace lock 0202 --deadends 0201,0101,0102,1212,2002 --algo bidirectional-bfs
    deadends: trace lock 0202 --deadends 0201,0101,0102,1212,2002
    tree: trace tree 3,9,20,4,8,15,7,1,2,6,null,5 --algo branch-and-bound
    leaf: trace tree [3,9,20,null,null,15,7]
    empty: trace tree []
    race: trace sliding 324150 --algo bfs --algo bidirectional-bfs --algo astar
    five: trace sliding 324150 --algo bfs,bidirectional-bfs,astar,idastar,iddfs --max-expansions 200
    every: trace sliding 324150 --algo bfs,bidirectional-bfs,dfs,iddfs,dijkstra,astar,bidirectional-astar,idastar,weighted-astar,greedy,beam,fringe,anytime-astar,branch-and-bound
    idastar: trace sliding 324150 --algo idastar
    pancake: trace pancake 3,1,5,2,4 --algo astar
    hanoi: trace hanoi --discs 3
    unsolvable: trace sliding 123540
    large: trace sliding 867254301
    marking: trace graph diamond.csv --from a --to z --algo bfs,mark-on-pop,no-visited-set
    lifo: trace sliding 412503 --algo stack-for-queue,dfs
    both: trace sliding 324150 --algo bidirectional-bfs
    anytime: trace sliding 867254301 --algo anytime-astar --max-expansions 2000
    dead: trace sokoban dead.xsb --algo astar
    doubling: trace graph doubling.csv --from 2 --to 11
    towns: trace graph towns.csv --from Settlement0 --to Settlement19 --undirected
    crowd: trace graph crowd.csv --from 0 --to 48
    swamp: trace grid swamp.txt
    tables: compare sliding 867254301 --algos astar --heuristics manhattan,pdb --repeat 1
    unproven: compare sliding 867254301 --algos anytime-astar --max-expansions 2000
    study: compare sliding --file boards.list --max-expansions 3000
    narrow: compare sliding 867254301 --algos bfs,astar,beam --width 1
    pair: compare sliding --file pair.list --algos bfs
    hopeless: compare sliding --file pair.list --algos bfs --max-expansions 0
    walled: compare grid walled.map --scen walled.scen --algos astar
    explore: explore sliding --size 3x3";

/// Records a search whose states and actions have names that look like markup.
fn markup() -> Trace {
    let space = Space::named(|&n: &usize| [(NAMES[n], n + 1)]).goal(NAMES.len() - 1);
    let recorder = Recorder::showing(|&n: &usize| NAMES[n].into(), |name: &&str| name.to_string());
    recorder
        .draw(|&n| Picture::grid(1, [(NAMES[n], Tone::Plain)]))
        .record(Search::new(&space, 0), Bfs::new())
}

/// Returns a JSON array of numbers, each with the ways in which Rust formats it. A browser test checks that the pages'
/// formatter agrees.
fn formatted_numbers() -> String {
    let mantissas = [0, 1, 5, 1005, 1234, 2560, 9994, 9995, 9999];
    let numbers = (0..12).flat_map(|power| mantissas.map(|digits| digits * 10_u64.pow(power)));
    let rows = numbers.map(|number| {
        let texts = [
            format::count(number),
            format::counted(number, "move"),
            format::counted(number, "push"),
            format::bytes(number as usize),
            format::time(Duration::from_nanos(number)),
        ];
        json!([number, texts])
    });
    json!(Vec::from_iter(rows)).to_string()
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
#[ignore = "needs Node.js, `npm ci`, Chromium and the published data"]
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
    let doubling = (2..11).flat_map(|n| [(n, n + 1), (n, 2 * n)]).filter(|edge| edge.1 <= 11);
    let doubling = String::from_iter(doubling.map(|(from, to)| format!("{from},{to}\n")));
    let roads = (0..20).flat_map(|n| [(n, (n + 1) % 20), (n, (n + 5) % 20)]);
    let towns = String::from_iter(
        roads.map(|(a, b)| format!("Settlement{a},Settlement{b},{}\n", 10 + a + b)),
    );
    let crowd = String::from_iter((0..48).map(|n| format!("{},{}\n", n / 2, n + 1)));
    for (name, text) in [
        ("doubling.csv", &*doubling),
        ("towns.csv", &towns),
        ("crowd.csv", &crowd),
        ("diamond.csv", "a,b\na,c\nb,d\nc,d\nd,z"),
        ("dead.xsb", "#######\n#  .  #\n# $$  #\n#@   .#\n#######"),
        ("swamp.txt", "S.7..\n..7.G\n....."),
        ("fences.map", &*map),
        ("host.html", "<iframe sandbox='allow-scripts' width='1200' height='680'></iframe>"),
        ("numbers.json", &formatted_numbers()),
        ("roads.csv", "Asti,Alba,30.5\nAlba,Bra,17\nBra,Cuneo,46.2\nAlba,Cuneo,65\nAsti,Bra,48.1"),
        ("level.xsb", "######|#  . #|#@$  #|#    #|######"),
        ("words.list", "cold cord card ward warm word worm corm"),
        ("boards.list", "412503\n324150\n450123\n123405\n123540\n12x"),
        ("pair.list", "123456708\n867254301"),
        ("walled.map", "height 1\nwidth 4\nmap\n..@."),
        (
            "walled.scen",
            "version 1\n0 walled.map 4 1 0 0 1 0 1\n0 walled.map 4 1 0 0 3 0 0\n0 walled.map 4 1 1 0 3 0 0",
        ),
    ] {
        std::fs::write(folder.join(name), text).unwrap();
    }
    std::fs::write(
        folder.join("berlin.map"),
        std::fs::read(grids().join("Berlin_0_256.map")).unwrap(),
    )
    .unwrap();

    let mut traces = Vec::new();
    for (name, arguments) in PAGES.lines().filter_map(|line| line.trim().split_once(": ")) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_statespace"));
        command.current_dir(&folder).args(arguments.split(' '));
        if ["sliding", "astar", "race"].contains(&name) {
            std::fs::write(folder.join(format!("{name}.txt")), command.output().unwrap().stdout)
                .unwrap();
        }
        let page = folder.join(format!("{name}.html"));
        let _ = std::fs::remove_file(&page);
        let output = command.arg("--html").arg(&page).output().unwrap();
        assert!(page.exists(), "{arguments}: {output:?}");
        traces.extend(arguments.starts_with("trace").then_some(name));
    }
    let mut node = Command::new("node");
    node.args(["--test", "tests/browser/replay.test.mjs", "tests/browser/report.test.mjs"]);
    assert!(node.env("PAGES", folder).env("TRACES", traces.join(" ")).status().unwrap().success());
}

fn grids() -> PathBuf {
    Path::new(&std::env::var_os("STATESPACE_DATA").expect("STATESPACE_DATA is not set"))
        .join("grids")
}

/// On the longest scenario of a map, Dijkstra's algorithm visits nearly every cell, which makes the largest page.
#[test]
#[ignore = "needs the published data"]
fn a_complete_search_of_any_published_map_fits_in_a_page_of_5_mb() {
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    for map in ["AR0011SR", "random512-10-0", "brc202d", "Berlin_0_256", "den520d", "arena"] {
        let scenarios = std::fs::read_to_string(grids().join(format!("{map}.map.scen"))).unwrap();
        let rows = scenarios.lines().map(|line| Vec::from_iter(line.split_whitespace()));
        let length = |row: &Vec<&str>| row[8].parse::<f64>().unwrap() as u32;
        let row = rows.filter(|row| row.len() == 9).max_by_key(length).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_statespace"))
            .current_dir(grids())
            .args(["trace", "grid", &format!("{map}.map"), "--algo", "dijkstra,astar"])
            .args(["--from", &row[4..6].join(","), "--to", &row[6..8].join(","), "--html"])
            .arg(page.path())
            .output()
            .unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stdout).contains("cut"),
            "{output:?}"
        );
        assert!(std::fs::metadata(&page).unwrap().len() < 5_000_000, "{map}");
    }
}
