//! Pages that need nothing else. Their scripts and styles are the files in `page/`.

use super::{escape, lane};
use crate::trace::Trace;

/// The files of `page/` with these names, joined.
macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../page/", $name))),*)
    };
}

/// The pieces of a page, beside those that all have.
#[derive(Debug)]
pub struct Document<'a> {
    /// As text.
    pub title: &'a str,
    /// What else it may load: the rest of a content security policy, from more sources of scripts on.
    pub policy: &'a str,
    /// Its CSS.
    pub style: &'a str,
    /// Its HTML.
    pub body: &'a str,
    /// JSON, for the element `#data`.
    pub data: &'a str,
    /// Its JavaScript.
    pub script: &'a str,
}

impl Document<'_> {
    /// The controls and the lanes, for a body.
    pub const PLAYER: &'static str = files!("player.html");

    /// The page, with the scripts and styles of the player before its own.
    pub fn with_player(self) -> String {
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
            "player.js"
        );
        let style = &[files!("player.css", "lane.css"), self.style].concat();
        Document { style, script: &[script, self.script].concat(), ..self }.html()
    }

    fn html(self) -> String {
        const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'unsafe-inline'";
        let Self { title, policy, style, body, data, script } = self;
        let (title, data) = (escape::html(title), escape::script(data));
        let (base, shared) = (files!("base.css"), files!("base.js"));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY} {policy}\">\n\
             <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{base}{style}</style>\n\
             <h1>{title}</h1>\n{body}\n<script type=\"application/json\" id=\"data\">{data}</script>\n\
             <script>\n{shared}{script}</script>\n</html>\n"
        )
    }
}

/// A self-contained HTML page that plays a trace step by step, or races several side by side.
pub fn page(title: &str, traces: &[Trace]) -> String {
    let (data, script) = (&lanes(traces), files!("recording.js"));
    Document { title, policy: "", style: "", body: Document::PLAYER, data, script }.with_player()
}

/// The JSON that a player loads.
pub fn lanes(traces: &[Trace]) -> String {
    lane::array(traces.iter().map(lane::data))
}

/// A page of tables and figures.
pub(crate) fn report(title: &str, sections: &str) -> String {
    let (style, script) = (files!("report.css"), files!("report.js"));
    Document {
        title,
        policy: "",
        style,
        body: &format!("<main>{sections}</main>"),
        data: "",
        script,
    }
    .html()
}
