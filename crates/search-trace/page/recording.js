// The page of a recording.
new Player().load(JSON.parse(part("#traces").textContent), document.title, 1);
