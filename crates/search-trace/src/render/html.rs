//! Builds self-contained HTML pages from the scripts and styles in `page/`.
//!
//! The scripts are ES modules. A page has an import map that maps each module's name to a `data:` URL with the module's
//! source, so the browser links the modules without fetching anything. A `data:` URL cannot be the base of a relative
//! URL, so modules import each other by names like `search-trace/dom.js`. `tsconfig.json` maps the same names to files.

use serde_json::{Map, json};

use super::{escape, lane};
use crate::trace::Trace;

/// Concatenates the named files of `page/`.
macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../page/", $name))),*)
    };
}

/// Embeds the named files of `page/` as JavaScript modules.
macro_rules! modules {
    ($($name:literal),*) => {
        &[$((concat!("search-trace/", $name), files!($name))),*]
    };
}

/// The modules that every page has.
const BASE_MODULES: &[(&str, &str)] =
    modules!("dom.js", "format.js", "storage.js", "theme.js", "util.js");
const PLAYER_MODULES: &[(&str, &str)] = modules!(
    "data.js",
    "graph-layout.js",
    "graph-routes.js",
    "graph-scene.js",
    "lane.js",
    "lists.js",
    "map-scene.js",
    "markers.js",
    "narration.js",
    "pen.js",
    "picture.js",
    "playback.js",
    "player.js",
    "replay.js",
    "scene-panel.js",
    "scene.js",
    "shapes.js",
    "solution-list.js",
    "toolbar.js",
    "tree-scene.js",
    "viewport.js",
    "wavefront.js"
);

/// The content security policy that every page starts from. It allows no network access.
///
/// The modules need `data:` as a script source. `child-src` keeps workers from inheriting that permission.
const BASE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; child-src 'none'; script-src 'unsafe-inline' data:";

/// The parts of a page that differ from one kind of page to another.
#[derive(Debug)]
pub struct Document<'a> {
    /// The title, as plain text.
    pub title: &'a str,
    /// Text that is appended to the content security policy. The policy ends with its `script-src` directive, so this
    /// text can add script sources first, and then further directives.
    pub policy: &'a str,
    /// The page's own CSS.
    pub style: &'a str,
    /// The HTML that follows the title.
    pub body: &'a str,
    /// JSON that the scripts read from the element `#data`.
    pub data: &'a str,
    /// The page's own JavaScript modules. Each pair is the name that imports use, and the source.
    pub modules: &'a [(&'a str, &'a str)],
    /// The name of the module that runs when the page loads.
    pub entry: &'a str,
}

impl Document<'_> {
    /// The HTML of the player: its controls and its lanes. A page that uses the player must have this in its body.
    pub const PLAYER: &'static str = files!("player.html");

    /// Builds the page, including the player's modules and styles.
    pub fn with_player(self) -> String {
        let style = &[files!("player.css", "lane.css"), self.style].concat();
        let modules = &[PLAYER_MODULES, self.modules].concat();
        Document { style, modules, ..self }.html()
    }

    fn html(self) -> String {
        let Self { title, policy, style, body, data, modules, entry } = self;
        let title = escape::html(title);
        let data = escape::script(data);
        let import_map = escape::script(&import_map(&[BASE_MODULES, modules].concat()));
        let entry = escape::script(&json!(entry).to_string());
        let base_style = files!("base.css");
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{BASE_POLICY} {policy}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{base_style}{style}</style>
<h1>{title}</h1>
{body}
<script type="application/json" id="data">{data}</script>
<script type="importmap">{import_map}</script>
<script type="module">import {entry};</script>
</html>
"#
        )
    }
}

/// Returns the JSON of an import map that contains the sources of the modules.
fn import_map(modules: &[(&str, &str)]) -> String {
    let imports = modules.iter().map(|&(name, source)| {
        // With this comment, stack traces and debuggers show the module's name instead of its long URL.
        let source = format!("{source}//# sourceURL={name}");
        // A URL parser removes line breaks and tabs, and gives `%` and `#` a meaning. It preserves other characters.
        let encoded = source
            .replace('%', "%25")
            .replace('#', "%23")
            .replace('\n', "%0A")
            .replace('\t', "%09");
        (name.into(), format!("data:text/javascript;charset=utf-8,{encoded}").into())
    });
    json!({ "imports": Map::from_iter(imports) }).to_string()
}

/// Returns a self-contained HTML page that plays a trace step by step, or races several traces side by side.
pub fn page(title: &str, traces: &[Trace]) -> String {
    let document = Document {
        title,
        policy: "",
        style: "",
        body: Document::PLAYER,
        data: &lanes(traces),
        modules: modules!("trace-page.js"),
        entry: "search-trace/trace-page.js",
    };
    document.with_player()
}

/// Returns the JSON that the player loads, which is an array with one element for each trace.
pub fn lanes(traces: &[Trace]) -> String {
    lane::array(traces.iter().map(lane::data))
}

/// Returns a page of tables and figures. `sections` is the HTML of its contents.
pub(crate) fn report(title: &str, sections: &str) -> String {
    let document = Document {
        title,
        policy: "",
        style: files!("report.css"),
        body: &format!("<main>{sections}</main>"),
        data: "",
        modules: modules!("report-page.js"),
        entry: "search-trace/report-page.js",
    };
    document.html()
}
