//! Pages that need nothing else. Their scripts and styles are the files in `page/`.

use super::{escape, lane};
use crate::trace::Trace;

/// The files of `page/` with these names, joined.
macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../page/", $name))),*)
    };
}

/// A self-contained HTML page that plays a trace step by step, or races several side by side.
pub fn page(title: &str, traces: &[Trace]) -> String {
    let data = escape::script(&lane::array(traces.iter().map(lane::data)));
    let player = files!("player.html");
    let script = files!(
        "data.js",
        "replay.js",
        "wave.js",
        "words.js",
        "pen.js",
        "marks.js",
        "picture.js",
        "view.js",
        "tree.js",
        "terrain.js",
        "network.js",
        "stage.js",
        "panels.js",
        "lane.js",
        "player.js",
        "recording.js"
    );
    let body = format!("{player}<script type=\"application/json\" id=\"traces\">{data}</script>");
    document(title, files!("player.css", "lane.css"), &body, script)
}

/// A page of tables and figures.
pub(crate) fn report(title: &str, sections: &str) -> String {
    document(title, files!("report.css"), &format!("<main>{sections}</main>"), files!("report.js"))
}

/// A page with the shared style and script, whose policy forbids it the network.
fn document(title: &str, style: &str, body: &str, script: &str) -> String {
    const POLICY: &str =
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
    let (title, base, shared) = (escape::html(title), files!("base.css"), files!("base.js"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{base}{style}</style>\n\
         <h1>{title}</h1>\n{body}\n<script>\n{shared}{script}</script>\n</html>\n"
    )
}
