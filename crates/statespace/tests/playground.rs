//! Tests the playground's server, and tests its page with the server and with WebAssembly.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const COMMAND: &str = env!("CARGO_BIN_EXE_statespace");

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(COMMAND);
        command.arg("play").args(arguments).args(["--port", "0"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let (first, _) = (lines.next().unwrap(), lines.next());
        Self { host: first.split('/').nth(2).unwrap().into(), child }
    }

    /// Sends a request, and returns the status and the body. In `headers`, `|` separates lines and `HOST` stands for the
    /// address of the server.
    fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = headers.replace("HOST", &self.host).replace('|', "\r\n");
        let length = body.len();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        let mut response = String::new();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn ask(&self, mut question: Value) -> Value {
        question["version"] = 1.into();
        serde_json::from_str(&self.request("POST /ask", PAGE_HEADERS, &question.to_string()).1)
            .unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// The headers that the page itself sends.
const PAGE_HEADERS: &str = "Host: HOST|Origin: http://HOST|Content-Type: application/json";

#[test]
fn the_server_answers_only_requests_from_its_own_page() {
    let server = Server::start(&[]);
    assert!(server.host.starts_with("127.0.0.1:"));
    for (line, headers, status) in [
        ("GET /", "Host: HOST", 200),
        ("POST /ask", PAGE_HEADERS, 200),
        ("GET /", "Host: example.org", 403),
        ("GET /", "Host: HOST.example.org", 403),
        ("GET /", "Host: localhost:1", 200),
        ("POST /ask", "Host: [::1]:9|Origin: http://[::1]:9|Content-Type: application/json", 200),
        ("POST /ask", "Host: HOST|Origin: http://localhost:1|Content-Type: application/json", 403),
        ("POST /ask", "Host: HOST|Origin: http://example.org|Content-Type: application/json", 403),
        ("POST /ask", "Host: HOST|Origin: null|Content-Type: application/json", 403),
        ("POST /ask", "Host: HOST|Content-Type: text/plain", 415),
        ("GET /Cargo.toml", "Host: HOST", 404),
        ("GET /../Cargo.toml", "Host: HOST", 404),
    ] {
        assert_eq!(server.request(line, headers, "{}").0, status, "{line} {headers}");
    }
    assert_eq!(server.request("POST /ask", PAGE_HEADERS, &" ".repeat((1 << 20) + 1)).0, 413);
    for (question, cause) in
        [("{", "the question: EOF"), (r#"{"version":2,"puzzle":""}"#, "version")]
    {
        assert!(server.request("POST /ask", PAGE_HEADERS, question).1.contains(cause));
    }
}

#[test]
fn the_server_reads_only_the_files_on_its_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let [maze, private] = [("maze", "S.#\n7.E"), ("private", "a,b\n0001")].map(|(name, text)| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    });
    let server = Server::start(&["grid", &maze]);
    assert!(server.request("GET /", "Host: HOST", "").1.contains(r"S.#\n7.E"));
    for question in [
        json!({ "puzzle": "graph", "text": private, "flags": { "from": "a", "to": "b" } }),
        json!({ "puzzle": "grid", "text": "S.E", "flags": { "scen": private } }),
        json!({ "puzzle": "lock", "text": "0202", "flags": { "file": private } }),
        json!({ "puzzle": "lock", "text": format!("--file={private}") }),
        json!({ "puzzle": "lock", "text": "0202", "flags": { "deadends": private } }),
    ] {
        let answer = server.ask(question);
        assert!(answer[0]["error"]["message"].is_string() && answer[1] == json!([]), "{answer}");
    }
}

#[test]
fn the_size_flag_opens_an_instance_of_that_size() {
    for (arguments, text) in
        [(["sliding", "--size", "2x2"], "1 2/3 0"), (["lock", "--size", "3"], "000")]
    {
        let page = Server::start(&arguments).request("GET /", "Host: HOST", "").1;
        assert!(
            page.contains(&format!(r#""start":[{{"puzzle":"{}","text":"{text}""#, arguments[0])),
            "{text}"
        );
    }
}

#[test]
fn play_rejects_arguments_that_the_page_cannot_show() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("trees", "1,2,3\n4,5"),
        ("tree", "1,2,3"),
        ("map", "height 1\nwidth 2\nmap\n.."),
        ("scen", "version 1\n0 map 2 1 0 0 1 0 1\n0 map 2 1 1 0 0 0 1"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    // Valid arguments get as far as listening. The port is in use, so the command then exits.
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (arguments, code, cause) in [
        ("--algo bsf", 2, "no algorithm \"bsf\"; choose from bfs"),
        (
            "lock 0202 --algo astar:manhattan",
            2,
            "no heuristic \"manhattan\"; choose from wheel-distance",
        ),
        ("--algo bfs,bfs,bfs,bfs,bfs,bfs", 2, "at most 5"),
        ("tree --file trees", 2, "--file: the file has several instances"),
        ("grid map --scen scen", 2, "--scen: the file has several instances"),
        ("tree --file tree", 1, "cannot listen"),
        ("sliding 412503 --algo no-visited-set,astar:misplaced", 1, "cannot listen"),
        ("sliding 12x --algo bfs", 1, "cannot listen"),
    ] {
        let mut command = Command::new(COMMAND);
        command.current_dir(&folder).arg("play").args(arguments.split(' ')).args(["--port", &port]);
        let output = command.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(code) && errors.contains(cause),
            "{arguments}: {errors}"
        );
    }
}

#[test]
fn an_error_has_its_line_or_its_flag_as_a_field() {
    let server = Server::start(&[]);
    let answer = server.ask(json!({ "puzzle": "grid", "text": "S..\n.?.\n..E" }));
    let error = &answer[0]["error"];
    assert_eq!([&error["line"], &error["column"]], [2, 2], "{error}");

    let flags = json!({ "from": "a", "to": "nowhere" });
    let answer = server.ask(json!({ "puzzle": "graph", "text": "a,b\nb,c", "flags": flags }));
    let error = &answer[0]["error"];
    assert!(error["flag"] == "to" && error["line"].is_null(), "{error}");
}

/// The playground embeds every module of the player as well as its own.
#[test]
fn every_imported_module_is_embedded_and_imports_have_no_cycles() {
    let page = Server::start(&[]).request("GET /", "Host: HOST", "").1;
    let (_, rest) = page.split_once(r#"<script type="importmap">"#).unwrap();
    let map: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    // Each module, with the modules that it imports. Imports of types in comments count too.
    let mut remaining = BTreeMap::new();
    for (name, url) in map["imports"].as_object().unwrap() {
        let imports = url.as_str().unwrap().split("} from \"").skip(1);
        let imports = imports.map(|rest| rest.split_once('"').unwrap().0);
        remaining.insert(name.as_str(), Vec::from_iter(imports));
    }
    assert!(remaining["search-cli/playground.js"].contains(&"search-trace/player.js"));
    while let Some((&leaf, _)) = remaining.iter().find(|(_, imports)| imports.is_empty()) {
        remaining.remove(leaf);
        remaining.values_mut().for_each(|imports| imports.retain(|&import| import != leaf));
    }
    assert!(remaining.is_empty(), "these imports are missing or cyclic: {remaining:#?}");
}

/// Runs every `playground*.test.mjs` file on a static site, or on the server if `site` is `None`.
fn run_browser_tests(site: Option<&Path>) {
    let files = std::fs::read_dir("tests/browser").unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(files.filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("playground") && name.ends_with(".test.mjs")
    }));
    run_test_files(&files, site);
}

fn run_test_files(files: &[PathBuf], site: Option<&Path>) {
    assert!(!files.is_empty());
    let mut node = Command::new("node");
    node.arg("--test").args(files).env("COMMAND", COMMAND);
    node.env("SITE", site.unwrap_or(Path::new("")));
    assert!(node.status().unwrap().success());
}

#[test]
#[ignore = "needs Node.js, `npm ci` and Chromium"]
fn the_page_works_with_the_server() {
    run_browser_tests(None);
}

/// Runs the Firefox tests on a static site, or on the server if `site` is `None`.
fn run_firefox_tests(site: Option<&Path>) {
    run_test_files(&["tests/browser/firefox.test.mjs".into()], site);
}

#[test]
#[ignore = "needs Node.js, `npm ci` and Firefox"]
fn the_page_works_in_firefox() {
    run_firefox_tests(None);
}

#[test]
#[ignore = "needs the wasm32-unknown-unknown target, Node.js, `npm ci`, Chromium and Firefox"]
fn the_page_works_with_webassembly() {
    let site = tempfile::tempdir().unwrap();
    // The second build replaces the files of the first.
    for _ in 0..2 {
        assert!(
            Command::new(COMMAND)
                .args(["play", "--site"])
                .arg(site.path())
                .status()
                .unwrap()
                .success()
        );
    }
    let module = std::fs::read(site.path().join("engines.wasm")).unwrap();
    let home = std::env::var("HOME").unwrap();
    assert!(
        !String::from_utf8_lossy(&module).contains(&format!("{home}/")),
        "the module contains the path {home}"
    );
    run_browser_tests(Some(site.path()));
    run_firefox_tests(Some(site.path()));
}

#[test]
#[ignore = "needs the wasm32-unknown-unknown target and Node.js"]
fn the_core_alone_runs_as_webassembly_with_no_host() {
    let folder = tempfile::tempdir().unwrap();
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).join("../search-core");
    let manifest = format!(
        "package = {{ name = 'bare', edition = '2024' }}
        lib = {{ path = 'bare.rs', crate-type = ['cdylib'] }}
        dependencies.search-core.path = {core:?}
        profile.dev.debug = false"
    );
    let source = "use search_core::prelude::*;
        #[unsafe(no_mangle)]
        extern \"C\" fn moves(goal: u32) -> u32 {
            let space = Space::new(|&n: &u32| [n + 1, n * 2]).goal(goal);
            Search::new(&space, 1).max_time(std::time::Duration::from_secs(1)).run(Bfs::new()).cost().unwrap()
        }";
    std::fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    std::fs::write(folder.path().join("bare.rs"), source).unwrap();
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap());
    cargo.args([
        "build",
        "--quiet",
        "--offline",
        "--target",
        "wasm32-unknown-unknown",
        "--target-dir",
        ".",
    ]);
    assert!(cargo.current_dir(&folder).status().unwrap().success());
    let script = "const bytes = fs.readFileSync('wasm32-unknown-unknown/debug/bare.wasm');
        new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.moves(1000)";
    let output =
        Command::new("node").args(["--print", script]).current_dir(&folder).output().unwrap();
    // 1000 is 1111101000 in binary, so it takes nine doublings and five increments.
    assert_eq!(output.stdout, b"14\n", "{output:?}");
}

#[test]
fn breadth_first_search_keeps_its_lane_when_costs_are_added_or_removed() {
    let server = Server::start(&[]);
    for (map, asked, ran) in
        [("S5G", "bfs", "bfs-ignoring-costs"), ("S.G", "bfs-ignoring-costs", "bfs")]
    {
        let question =
            json!({ "puzzle": "grid", "text": map, "flags": {}, "runs": [asked, "dijkstra"] });
        let answer = server.ask(question);
        assert_eq!(answer[0]["runs"], json!([ran, "dijkstra"]), "{}", answer[0]);
        assert!(answer[0]["notes"].to_string().contains("runs as"), "{}", answer[0]);
    }
}
