// The page of a recording.
new Player().load(JSON.parse(part("#data").textContent), document.title, 1);
