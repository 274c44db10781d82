//! Tests a command that is built from a user's own puzzles.
//!
//! If `AS_COMMAND` is set, this program is that command. Otherwise it runs the tests, which start it again as the command.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use search_cli::prelude::*;
use search_cli::search_core::kernel::{Algorithm, Found, Kernel, Mode, Order, Profile};
use search_cli::search_core::{Engine, frontier::Stack};
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq, Eq, Hash, State)]
struct Blocks(#[state(below = 5)] [Vec<u8>; 3]);

#[derive(clap::Args)]
struct Flags {
    /// The stack to build on
    #[arg(long, default_value = "2")]
    onto: usize,
}

/// Depth-first search, under a name of its own.
#[derive(Clone)]
struct Plunge;

impl Algorithm for Plunge {
    const PROFILE: Profile = Profile::new("plunge", Order::Stack);
}

impl<S: Problem> Engine<S> for Plunge {
    type Frontier = Stack<search_core::CostOf<S>>;

    fn search(&self, stack: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        Dfs::new().search(stack, search)
    }
}

fn blocks(text: &str, &Flags { onto }: &Flags) -> Result<Instance, Error> {
    let stacks = text.split('|').map(values).collect::<Result<Vec<_>, _>>()?;
    let start = Blocks(stacks.try_into().map_err(|_| "give three stacks")?);
    let mut goal = Blocks(Default::default());
    *goal.0.get_mut(onto).ok_or(Error::about("--onto", "there are three stacks"))? =
        (0..start.0.concat().len() as u8).collect();
    let moves = |blocks: &Blocks| {
        let moved = |(from, to): (usize, usize)| {
            let mut next = blocks.clone();
            let block = next.0[from].pop()?;
            next.0[to].push(block);
            Some((format!("{from} to {to}"), next))
        };
        Vec::from_iter(
            [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].into_iter().filter_map(moved),
        )
    };
    let (name, origin) = (format!("blocks, {goal:?}"), start.clone());
    let model = instance!(Space::named(moves).goal(goal).reversible(), start)
        .show(|_, blocks| blocks.0.each_ref().map(|stack| format!("{stack:?}")).join("|"))
        .draw(|_, blocks| {
            Picture::grid(3, blocks.0.iter().map(|stack| (stack.len(), Tone::Plain)))
                .paint([Colour(1, 2, 3)])
        })
        .heuristic("elsewhere", move |blocks: &Blocks| {
            (blocks.0.concat().len() - blocks.0[onto].len()) as u32
        })
        .tables("pdb", move |space, builder| {
            let blur = |blocks: &Blocks| {
                Blocks(
                    blocks.0.clone().map(|stack| stack.iter().map(|&block| block.min(2)).collect()),
                )
            };
            Ok(builder.build_blurred(&name, Blur::new(space, blur), [origin.clone()])?)
        })
        .algorithm(Plunge);
    Ok(model.into())
}

/// A puzzle with fractional costs and a state that cannot be packed. Its instance is a whole file.
fn ferry(text: &str) -> Result<Instance, Error> {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Pier(usize);
    let fares: Vec<f64> = values(text)?;
    let last = fares.len();
    let moves = move |&Pier(at): &Pier| fares.get(at).map(|&fare| (Pier(at + 1), fare));
    Ok(instance!(Space::weighted(moves).goal_where(move |pier| pier.0 == last), Pier(0)).into())
}

/// Each instance has different costs, and so needs its own table. With a toll of 0, the blur is unsound.
fn toll(text: &str) -> Result<Instance, Error> {
    let [toll]: [u32; 1] = array(text)?;
    let moves = move |&at: &u8| [(at + 1, toll), (9, 20)].into_iter().filter(move |_| at < 9);
    let blur = move |&at: &u8| if toll == 0 { at / 2 * 2 } else { at };
    let model = instance!(Space::weighted(moves).goal(9), 0);
    Ok(model
        .tables("pdb", move |space, builder| {
            Ok(builder.build_blurred("toll", Blur::new(space, blur), [0])?)
        })
        .into())
}

/// A puzzle that shows its costs as hours and minutes.
fn trip(_: &str) -> Result<Instance, Error> {
    let model = instance!(Space::weighted(|&stop: &u8| [(stop + 1, 45_u32)]).goal(2), 0);
    Ok(model.show_cost(|_, minutes| format!("{} h {} min", minutes / 60, minutes % 60)).into())
}

/// A puzzle that falsely declares itself reversible. A forward search would not notice that.
fn one_way(_: &str) -> Result<Instance, Error> {
    let model = instance!(Space::new(|&n: &u8| (n < 5).then_some(n + 1)).goal(5).reversible(), 0);
    Ok(model.show(|_, n| format!("step {n}")).into())
}

/// A puzzle whose code never returns to the search. It either sleeps, or keeps allocating memory.
fn stuck(text: &str) -> Result<Instance, Error> {
    let bytes = if text == "greedy" { 1 << 20 } else { 0 };
    let model = instance!(Space::new(|&n: &u8| [n]).goal(1), 0).search("stuck", |_| {
        loop {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
    });
    let hoard = move |_: &u8| {
        let mut hoard = Vec::new();
        for _ in 0..2000 {
            hoard.push(std::hint::black_box(vec![1_u8; bytes]));
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        0_u32
    };
    Ok(model.heuristic("hoard", hoard).into())
}

/// A slow and infinite puzzle. Its search prints when it begins and why it ends.
fn crawl(_: &str) -> Result<Instance, Error> {
    let moves = |&at: &u32| {
        std::thread::sleep(std::time::Duration::from_micros(100));
        [at + 1]
    };
    let model = instance!(Space::new(moves).goal(0), 1).search("told", |search| {
        println!("began");
        let report = search.run(Bfs::new());
        println!("{:?}", report.clone().into_result().err());
        report
    });
    Ok(model.into())
}

/// Tests that the playground offers the puzzles' flags, files, heuristics and algorithms, and cancels an abandoned search.
fn play() {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["play", "--port", "0"]).env("AS_COMMAND", "").stdout(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let mut said = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let host = said.next().unwrap().split('/').nth(2).unwrap().to_owned();
    let send = |mut question: Value| {
        question["version"] = 1.into();
        let (mut stream, body) = (TcpStream::connect(&host).unwrap(), question.to_string());
        let headers = format!(
            "Host: {host}\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        write!(stream, "POST /ask HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        stream
    };
    let ask = |question| {
        let mut response = String::new();
        send(question).read_to_string(&mut response).unwrap();
        serde_json::from_str::<Value>(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    let runs = ["astar:pdb", "plunge"];
    let race =
        ask(json!({ "puzzle": "blocks", "text": "1,0||", "flags": { "onto": "1" }, "runs": runs }));
    let by_hand = ask(json!({ "puzzle": "ferry", "text": "1.5\n0.25", "moves": [0] }));
    let trip = ask(json!({ "puzzle": "trip", "text": "1", "moves": [] }));
    let waiting = send(json!({ "puzzle": "crawl", "text": "1", "runs": ["told"] }));
    said.find(|line| line == "began");
    drop(waiting);
    let ending = said.next();
    server.kill().unwrap();
    server.wait().unwrap();

    assert_eq!(race[0]["runs"], json!(runs), "{}", race[0]);
    assert!(race[1][0]["summary"].as_str().unwrap().contains("2 moves"), "{race}");
    assert!(by_hand[1][0]["summary"].as_str().unwrap().contains("cost 0.25"), "{by_hand}");
    assert_eq!(trip[0]["game"]["available"][0]["cost"], 45.0, "{trip}");
    assert_eq!(trip[0]["game"]["available"][0]["costText"], "0 h 45 min");
    assert_eq!(ending.unwrap(), "Some(Cancelled)");
}

fn run(arguments: &str, folder: &std::path::Path) -> (i32, String) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command
        .args(arguments.split(' '))
        .env("STATESPACE_CACHE", folder)
        .env("AS_COMMAND", "")
        .current_dir(folder)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn main() -> ExitCode {
    if std::env::var_os("AS_COMMAND").is_some() {
        let puzzles = [
            Puzzle::with_flags("blocks", blocks).example("0,1,2,3||"),
            Puzzle::new("ferry", ferry).layout(Layout::File),
            Puzzle::new("toll", toll),
            Puzzle::new("crawl", crawl),
            Puzzle::new("trip", trip),
            Puzzle::new("one-way", one_way),
            Puzzle::new("stuck", stuck),
        ];
        return search_cli::run(clap::Command::new("mine"), puzzles);
    } else if std::env::args().any(|argument| argument == "--ignored") {
        return ExitCode::SUCCESS;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let field = |arguments: &str, name: &str| -> Value {
        let (code, out) = run(&format!("{arguments} --json"), folder);
        assert_eq!(code, 0, "{arguments}: {out}");
        let parse = |line| serde_json::from_str::<Value>(line).expect(&out);
        out.lines().map(|line| parse(line)[name].clone()).collect()
    };
    let says = |arguments: &str, code: i32, words: &str| {
        let said = run(arguments, folder);
        assert!(said.0 == code && said.1.contains(words), "{arguments}: {said:?}");
    };

    // Three blocks move aside and then home, and the lowest goes straight there.
    for how in ["", " --heuristic pdb", " --algo bidirectional-bfs", " --disk solved", " --onto 1"]
    {
        assert_eq!(field(&format!("solve blocks 0,1,2,3||{how}"), "answer"), json!([7]));
    }
    assert_eq!(field("solve blocks 1,0|| --algo plunge", "status"), json!(["solved"]));
    assert_eq!(field("solve blocks 1|0|", "actions"), json!([["1 to 2", "0 to 2"]]));
    let algorithms = field("compare blocks 1,0||", "algorithm");
    assert_eq!((algorithms.as_array().unwrap().len(), &algorithms[15]), (16, &json!("plunge")));
    // 4! orders, cut into three stacks in 15 ways.
    assert_eq!(field("explore blocks 0,1,2,3||", "states"), json!([360]));
    assert_eq!(field("explore blocks 0,1,2,3|| --disk layers", "states"), json!([360]));
    assert_eq!(field("check blocks 0,1,2,3|| --heuristic pdb", "status"), json!(["passed"]));
    assert_eq!(field("list", "heuristics"), json!([["elsewhere", "pdb"], [], [], [], [], [], []]));
    says("trace blocks 1,0|| --algo plunge,astar --html race.html", 0, "Found a path");
    assert!(
        std::fs::read_to_string(folder.join("race.html"))
            .unwrap()
            .contains(r#"["2","plain",[1,2,3]]"#)
    );

    let (_, batch) = run("generate blocks --count 9 --seed 1", folder);
    std::fs::write(folder.join("batch"), format!("{batch}one two\n")).unwrap();
    let (code, answers) = run("solve blocks --file batch --heuristic pdb --json", folder);
    assert_eq!((code, answers.matches(r#""solved""#).count()), (2, 9), "{answers}");
    assert!(answers.contains(r#"batch, line 10, column 1: cannot read "one""#), "{answers}");
    says("solve blocks 0|1|2 --onto 3", 2, "--onto: there are three stacks");
    says("solve blocks 0|1|7", 2, "`Blocks.0` holds 7, which is not from 0 to 4");
    says(
        "explore blocks 0,1,2,3|| --disk layers --onto 1",
        2,
        r#"another search (the census of "blocks, onto [\"2\"]"#,
    );
    says("explore blocks 0|1|2 --store dense", 2, "give its fields bounds");

    std::fs::write(folder.join("fares"), "\u{feff}1.5\r\n0.25\r\n").unwrap();
    assert_eq!(field("solve ferry fares", "cost"), json!([1.75]));
    says("compare ferry fares", 0, "needs a heuristic: implement `Informed`");
    says("solve ferry fares --algo bidirectional-dijkstra", 2, "implement `Predecessors`");
    says("explore ferry fares --disk piers", 2, "#[derive(State)]");
    std::fs::write(folder.join("fares"), "1.5\n2 x").unwrap();
    says("solve ferry fares", 2, "fares, line 2, column 3");

    std::fs::write(folder.join("tolls"), "9\n1\n2").unwrap();
    let (_, answers) = run("solve toll --file tolls --threads 1 --json", folder);
    let answers = answers.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    assert_eq!(Vec::from_iter(answers.map(|answer| answer["answer"].clone())), [20, 9, 18]);
    says("check toll 0", 1, "pdb: the blur is unsound: 1 has a move to 2");

    for (name, value) in
        [("cost", json!(90)), ("answer", json!(90)), ("cost_text", json!("1 h 30 min"))]
    {
        assert_eq!(field("solve trip 1", name), json!([value]));
        assert_eq!(field("compare trip 1 --algos dijkstra", name), json!([value]));
    }
    assert_eq!(field("trace trip 1", "g")[2], json!(45));
    assert_eq!(field("trace trip 1", "g_text")[2], json!("0 h 45 min"));
    says("solve trip 1", 0, "cost 1 h 30 min (optimal)");

    for job in
        ["solve one-way 1 --algo bfs", "explore one-way 1", "compare one-way 1", "check one-way 1"]
    {
        says(job, 1, "no move leads back from step 1 to step 0");
    }
    says(
        "solve stuck 1 --algo stuck --time-limit 100ms --json",
        3,
        r#""reason":"reached the time limit"#,
    );
    says(
        "solve stuck greedy --algo astar --memory-limit 10MB --json",
        3,
        r#""reason":"reached the memory limit"#,
    );
    play();
    ExitCode::SUCCESS
}
