//! Files in the forms that people really use. Each gets the right answer, or an error that names the flag to add.

use crate::{piped, run};

/// Solves each `(arguments, file, expected)`. `expected` is either the answers as JSON writes them, or a part of
/// the error message.
fn assert_cases(cases: &[(&str, &str, &str)]) {
    for (arguments, file, expected) in cases {
        let ran = piped(&format!("solve {arguments} --json"), *file);
        let answers =
            ran.out.lines().filter_map(|line| line.split("\"answer\":").nth(1)?.split(',').next());
        let is_right = match expected.split(' ').all(|answer| answer.parse::<f64>().is_ok()) {
            true => ran.code == 0 && Vec::from_iter(answers).join(" ") == *expected,
            false => ran.code == 2 && ran.errors.contains(expected),
        };
        assert!(is_right, "{arguments}\n{file}\nexpected {expected}\n{}{}", ran.out, ran.errors);
    }
}

const A_TO_C: &str = "graph - --from A --to C";
const ONE_TO_THREE: &str = "graph - --from 1 --to 3";

#[test]
fn a_format_with_a_signature_has_its_own_reader() {
    let market = "%%MatrixMarket matrix coordinate integer symmetric\n3 3 2\n2 1 4\n3 2 5";
    assert_cases(&[
        (
            A_TO_C,
            "Source,Target,Type,Id,Weight\nA,B,Undirected,0,1\nC,B,Undirected,1,1\nA,C,Undirected,2,9",
            "2",
        ),
        (A_TO_C, "Source,Target,Type\nA,B,Directed\nC,B,Both", "\"Both\" is not a direction"),
        (A_TO_C, "source,target,type\nA,B,rail\nC,B,road", "-1"),
        (ONE_TO_THREE, market, "9"),
        (ONE_TO_THREE, &market.replace("3 3 2", "3 4 2"), "as many rows as columns"),
        (ONE_TO_THREE, &market.replace("integer", "complex"), "real, integer or pattern"),
        (A_TO_C, "A B {'weight': 4}\nB C {'weight': np.float64(5.0)}", "9"),
        (A_TO_C, "A B {}\nB C {}", "2"),
        (A_TO_C, "A B {'km': 4, 'toll': 1}\nB C {'km': 5, 'toll': 2}", "--columns"),
        (
            "graph - --from A --to C --columns 1,2,toll",
            "A B {'km': 4, 'toll': 1}\nB C {'toll': 2}",
            "3",
        ),
        ("graph - --from 3 --to 1", "p edge 3 2\nc-----\ne 1 2\ne 2 3", "2"),
        ("graph - --from 3 --to 1", "% sym unweighted\n% 2 3 3\n1 2\n2 3", "2"),
        (
            "graph - --from 3 --to 1",
            "# Undirected graph: ids\n# FromNodeId\tToNodeId\n1\t2\n2\t3",
            "2",
        ),
        ("graph - --from A --to B", ";A;B;C\nA;0;4.5;1\nB;1.5;0;1\nC;1;1;0", "2"),
        (A_TO_C, "A B C\nA 0 1 0\nB 0 0 1\nC 0 0 0", "2"),
        (A_TO_C, ",A,B,C\nA,0,0,inf\nB,1,0,1\nC,1,1,0", "a 0 may be a free edge"),
        ("graph - --from 0 --to 2", "0,1,9\n1,0,2\n9,2,0", "--format matrix"),
        ("graph - --from 0 --to 2 --format matrix", "0,1,9\n1,0,2\n9,2,0", "3"),
        (ONE_TO_THREE, "*Vertices 3\n*Arcs\n1 3", "Pajek"),
        (ONE_TO_THREE, "<?xml version=\"1.0\"?>\n<graphml>", "GraphML"),
        (ONE_TO_THREE, "graph [\n node [\n id 1\n ]\n]", "GML"),
        (ONE_TO_THREE, "digraph G {\n1 -> 3\n}", "1"),
    ]);
}

#[test]
fn a_heading_is_matched_as_a_whole() {
    let times = "from,to,price,departure time\nA,B,1,900\nB,C,1,1000\nA,C,9,800";
    let recurring = "source,target\ntarget,C\nA,source";
    assert_cases(&[
        (A_TO_C, times, "--columns"),
        ("graph - --from A --to C --columns from,to,price", times, "2"),
        ("graph - --from A --to C --columns 1,2", times, "1"),
        (
            "graph - --from A --to C --columns from,to,fare",
            times,
            "\"fare\", but there is no such column",
        ),
        (A_TO_C, "from,to,index value\nA,B,1\nB,C,2\nA,C,9", "3"),
        (ONE_TO_THREE, "from,distance to next,to\n1,3,2\n2,5,3\n1,9,3", "8"),
        (A_TO_C, "Source Lake,Target Field\nTarget Field,C\nA,Source Lake", "3"),
        (A_TO_C, recurring, "--header or --no-header"),
        ("graph - --from A --to C --no-header", recurring, "3"),
        ("graph - --from A --to C --header", recurring, "-1"),
        (A_TO_C, "# source target\nA source\nsource C", "2"),
        (A_TO_C, "start,end,road\nA,start,E45\nstart,C,E70", "2"),
        (A_TO_C, "to whom,from where\nB,A\nC,B", "--columns"),
        (A_TO_C, "# target source weight\nB A 1\nC B 2", "3"),
        (A_TO_C, "from,to,road\nA,B,E45\nB,C,E70", "2"),
        (A_TO_C, "from,to,road\nA,B,E45\nB,C,66", "--columns"),
        (A_TO_C, "from,to,fare\nA,B,$4\nB,C,$5", "\"$4\" is not a cost"),
        (ONE_TO_THREE, "1 -> 2\n2 -> 3", "--columns"),
    ]);
}

#[test]
fn no_line_is_dropped_or_cut_on_a_guess() {
    let gates = "from,to\nA,Gate # North\nC,Gate # South";
    let numbered = "from,to,cost\nA,# 1,1\n# 1,C,2\nA,C,9";
    assert_cases(&[
        ("graph - --from A --to C --undirected", gates, "--comments or --no-comments"),
        ("graph - --from A --to C --undirected --no-comments", gates, "-1"),
        ("graph - --from A --to C --undirected --comments", gates, "2"),
        (A_TO_C, numbered, "line 3: this could be a comment"),
        ("graph - --from A --to C --no-comments", numbered, "3"),
        (A_TO_C, "A # 1\n# C 1\nA C 9", "--no-comments"),
        (A_TO_C, "A,B,5\n# A,C,1\nB,C,5 # by road", "10"),
        (A_TO_C, "from,to,cost,note\nA,B,1,\"two\nlines\"\nB,C,1,", "2"),
        (A_TO_C, "from,to,cost\nA,\"B,1\nB,\"C,1\nA,C,9", "line 2, column 3: a quotation mark"),
        (A_TO_C, "Route from A to C\nA B 1\nB C 1", "2"),
        (A_TO_C, "A C\nA B 1\nB C 1", "line 1: expected 3 values"),
        (A_TO_C, "A C 1\nA,B,1\nB,C,1", "line 1: expected 3 values"),
        ("graph - --from 0 --to 2", "3\n2\n0 1 0.5\n1 2 0.25", "0.75"),
        ("graph - --from 0 --to 2", "3\n5\n0 1 0.5\n1 2 0.25", "expected 3 values"),
        ("graph - --from 4 --to 3 --undirected --header", "4 3\n1 2\n1 3\n2 4", "3"),
        (A_TO_C, "A;B,C\nB;C,A", "--delimiter"),
        ("graph - --from A --to C --delimiter :", "A:B\nB:C", "2"),
        (A_TO_C, "sep=:\nA:B\nB:C", "2"),
    ]);
}

#[test]
fn a_surprising_reading_gets_a_note() {
    for (arguments, file, note) in [
        ("graph - --from 4 --to 3", "4 3\n1 2\n1 3\n2 4", "equals the counts of nodes and edges"),
        (ONE_TO_THREE, "1,2.0,1\n2,3.0,1\n1,3,9", "\"2.0\" and \"2\" are read as different nodes"),
        (A_TO_C, "Route from A to C\nA B 1\nB C 1", "line 1 is read as a title"),
        ("words - --from hit --to hot", "hot\ndot", "\"hit\" is not in the list"),
        ("words - --from cat --to dog", "cat cot\ndot\ndog\ncat", "--delimiter space"),
        ("sliding --file -", "7  1 2 3 4 5 6 7 0 8", "taken for its index"),
    ] {
        let ran = piped(&format!("solve {arguments}"), file);
        assert!(ran.code == 0 && ran.errors.contains(note), "{file}\n{}", ran.errors);
    }
    assert!(
        run("solve sliding 1,0,2,3,4,5,6,7,8,9,10,11,12,13,14,15")
            .out
            .contains("solvable with --goal blank-first")
    );
}

#[test]
fn one_line_says_what_was_read() {
    for (arguments, file, summary) in [
        (
            A_TO_C,
            "to,from,km\nB,A,1\nC,B,1",
            "edge list, 3 nodes, 2 edges, directed, costs from the column \"km\"",
        ),
        (
            A_TO_C,
            "Source,Target,Type\nA,B,Directed\nC,B,Undirected",
            "Gephi edge list, 3 nodes, 2 edges, directed except for 1 edge, no costs",
        ),
        (ONE_TO_THREE, "p edge 4 1\ne 1 3", "DIMACS, 4 nodes, 1 edge, undirected, no costs"),
        (
            "words - --from a --to b",
            "count,word\n1,a\n2,b",
            "table with words in the column \"word\", 2 words",
        ),
        (
            "grid - --from 0,0 --to 1,0",
            "0,0\n1,0",
            "maze of digits with walls of \"1\", 2 wide and 2 high, 4 moves",
        ),
    ] {
        let out = piped(&format!("solve {arguments}"), file).out;
        assert_eq!(out.lines().last(), Some(&*format!("read: {summary}")));
    }
}

#[test]
fn a_sum_has_every_digit_in_every_output() {
    let folder = tempfile::tempdir().unwrap();
    let (csv, file) = (folder.path().join("rows.csv"), "A,B,100000000000\nB,C,1.000001");
    for command in [
        "solve",
        "solve --json",
        "trace",
        "trace --json",
        "compare",
        &format!("compare --json --csv {}", csv.display()),
    ] {
        let (command, options) = command.split_at(command.find(' ').unwrap_or(command.len()));
        let out = piped(&format!("{command} {A_TO_C}{options}"), file).out;
        assert!(out.contains("100000000001.000001"), "{out}");
    }
    assert!(std::fs::read_to_string(csv).unwrap().contains(",solved,100000000001.000001,"));
}

#[test]
fn a_legacy_encoding_needs_the_encoding_flag() {
    for (arguments, file) in [
        ("graph - --from Zürich --to Genève", &b"Z\xfcrich,Gen\xe8ve"[..]),
        ("words - --from été --to ôté", b"\xe9t\xe9\n\xf4t\xe9"),
    ] {
        let asked = piped(&format!("solve {arguments}"), file);
        assert!(asked.code == 2 && asked.errors.contains("--encoding"), "{}", asked.errors);
        let told = piped(&format!("solve {arguments} --encoding windows-1252 --json"), file);
        assert_eq!(told.field("answer")[0], 1);
    }
}

#[test]
fn headers_and_other_columns_are_not_read_as_words() {
    let (very, cat) = ("words - --from very --to herb", "words - --from cat --to dog");
    let bare = "very,adverb\nherb,noun\nrun,verb";
    assert_cases(&[
        (very, &format!("word,pos\n{bare}"), "-1"),
        (very, bare, "--columns"),
        (very, &format!("Wort,Art\n{bare}"), "--columns"),
        ("words - --from very --to herb --columns 1", bare, "-1"),
        ("words - --from very --to herb --format list", bare, "2"),
        (very, "name,count\nvery,3\nverb,2\nherb,1", "2"),
        ("words - --from nave --to same", "name,count\nnave,3\nsame,2", "-1"),
        (very, "very,noun\nherb,noun\nwalk,verb", "--columns"),
        ("words - --from cord --to worm --header", "My list\nword\ncord\nworm", "-1"),
        (cat, r#"c("cot", "dot", "dog")"#, "3"),
        (cat, "cot,NA\ncat,4\ndot,4\ndog,3", "3"),
        (cat, "Three letter words\ncot 4\ncat 4\ndot 4\ndog 3", "3"),
        (
            cat,
            "\"word\" \"freq\"\n\"1\" \"cat\" 9\n\"2\" \"cot\" 8\n\"3\" \"dot\" 7\n\"4\" \"dog\" 6",
            "3",
        ),
        (cat, "- cat\n- cot\n- dot\n- dog", "3"),
        (cat, "Word,Class\ncat,noun\ncot,noun\ndot,noun\ndog,noun", "3"),
        (cat, r#"{"words":["cot","dot","dog"]}"#, "3"),
        (cat, "words = set(['cot','dot','dog'])", "3"),
        (cat, r#"words <- c("cot","dot","dog")"#, "3"),
        (
            "words - --from cold --to ward",
            "word,hint\ncold,warm\ncord,rope\nward,room",
            "--columns",
        ),
        (cat, "4\ncat\ncot/S\ndot/MS po:noun\ndog", "3"),
        (cat, "cat\ncot/S\ndot/MS\ndog", "--format hunspell"),
        (cat, "sep=:\nword:note\ncat:dot\ncot:x\ndog:y", "-1"),
        ("words - --from hit --to cog", r#"["hot","dot","dog","lot","log","cog"]"#, "4"),
        ("words - --from cord --to worm", "word\ncord\nworm", "--header or --no-header"),
        ("words - --from cord --to worm --header", "word\ncord\nworm", "-1"),
        ("words - --from cord --to worm --no-header", "word\ncord\nworm", "2"),
        ("words - --from word --to worm", "word\ncord\nworm", "1"),
    ]);
}

#[test]
fn a_maze_keeps_its_spaces_and_may_have_any_marks() {
    let corners = "grid - --from 0,0 --to 1,1";
    assert_cases(&[
        ("grid -", "S   #\n# # #\n#   E", "6"),
        ("grid -", "S   E\n# # #", "4"),
        ("grid -", "# # # # #\n# S     #\n# # # # #\n#     E #\n# # # # #", "-1"),
        ("grid - --delimiter space", "S   E\n# # #", "2"),
        ("grid -", "S  .  .\n#  #  .\nE  .  .", "6"),
        ("grid -", "#####\n#A B#\n#####", "2"),
        ("grid -", "%%%%%\n%P .%\n%%%%%", "2"),
        ("grid -", "%%%%%\n%P..%\n%%%%%", "--to"),
        ("grid -", "1 3\nS.G", "2"),
        ("grid -", "2 3\nS.G", "not the size of the maze"),
        ("grid -", "S;.;#\n#;.;E", "3"),
        (corners, "0,0\n1,0", "2"),
        (corners, "[[0,1],[1,0]]", "-1"),
        (corners, "0 0\n1 0", "2"),
        (corners, "0.0e+00 0.0e+00\n1.0e+00 0.0e+00", "2"),
        (corners, "sep=|\n0|0\n1|0", "2"),
        ("grid - --from 0,0 --to 1,1 --walls 0", "11\n01", "2"),
        ("grid -", "S*E\n...", "--walls"),
        ("grid - --walls *", "S*E\n...", "4"),
        ("grid - --walls * --free *", "S*E\n...", "two meanings"),
        ("grid - --walls @ --free ES --start-mark 1 --goal-mark 2", "1@2\nE.S", "4"),
        ("grid - --from 0,0 --to 2,0 --free E", "height 1\nwidth 3\nmap\n.E.", "2"),
        ("grid - --from 0,0 --to 1,0", "height 1\nwidth 2\nmap\nW.", "-1"),
    ]);
}

#[test]
fn a_map_may_have_several_ends_and_a_route_may_cut_corners() {
    let (corners, diagonal) = ("grid - --from 0,0 --to 2,2", "[[0,1,1],[1,0,1],[1,1,0]]");
    assert_cases(&[
        ("grid -", "E...#.\n.##.#.\n...S.E", "2"),
        ("grid -", "S...E.S", "2"),
        ("grid - --from 0,0", "S...E.S", "4"),
        ("grid - --moves 8", "S9E\n..E\nS#.", "2.41421356"),
        (&format!("{corners} --moves 8 --cut-corners"), diagonal, "2.82842712"),
        (&format!("{corners} --moves 8"), diagonal, "-1"),
        (&format!("{corners} --moves 4 --cut-corners"), diagonal, "--moves 8"),
    ]);
}

#[test]
fn a_leetcode_ladder_gives_its_own_ends() {
    let unlisted =
        r#"Input: beginWord = "cat", endWord = "pen", wordList = ["pat","pet","pan","bat"]"#;
    let test_cases = "\"hit\"\n\"hog\"\n[\"hot\",\"hog\"]\n\"hit\"\n\"hog\"\n[\"hot\"]";
    assert_cases(&[
        ("words -", unlisted, "-1"),
        ("words - --from cat --to pen", unlisted, "-1"),
        ("words - --to pet", unlisted, "2"),
        ("words -", test_cases, "2 -1"),
        ("words - --to dog", "cat\ndog", "--from"),
    ]);
}

#[test]
fn scenarios_for_another_map_are_noted_and_counted() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("small.map");
    std::fs::write(&map, "height 1\nwidth 3\nmap\n...").unwrap();
    let solve = |name: &str, length: u8| {
        let rows = format!("0 {name} 3 1 0 0 1 0 1\n0 {name} 3 1 0 0 2 0 {length}");
        piped(&format!("solve grid {} --scen - --json", map.display()), rows).errors
    };
    assert_eq!(solve("maps/small.map", 2), "");
    let notes = solve("other.map", 7);
    assert!(
        notes.contains("names another map, \"other.map\"") && notes.contains("in 1 of 2 lengths"),
        "{notes}"
    );
}

#[test]
fn boards_are_read_in_their_published_forms() {
    let (cars, sliding) = ("rush-hour --file -", "sliding --file -");
    let both = "............XXAA.B.....B............";
    assert_cases(&[
        (cars, "AA..........XX..B.....B.............", "2"),
        (cars, "A.....A.....XX..B.....B.............", "2"),
        (cars, "............XX..B.....B.............", "2"),
        (cars, "02 ............AA..B.....B............. 9", "2"),
        ("tree --file -", "root=1,2", "2"),
        ("sliding --file - --goal blank-first", "4\n1 2 3 0\n4 5 6 7\n8 9 10 11\n12 13 14 15", "3"),
        (cars, both, "--red"),
        (cars, "AA..........RR..B.....B.............", "--red"),
        ("rush-hour --file - --red A", both, "2"),
        ("rush-hour --file - --red X", both, "-1"),
        (sliding, "# a comment\n3\n1 2 3\n4 5 6\n7 0 8", "1"),
        (sliding, "2 3\n4 1 2\n5 0 3", "5"),
        ("sliding --file - --goal snail", "3\n1 2 3\n8 4 0\n7 6 5", "1"),
        ("sliding --file - --goal snail", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7", "0"),
        (
            "sliding --file - --goal blank-first",
            "1  1 0 2 3 4 5 6 7 8\n2  3 1 2 0 4 5 6 7 8",
            "1 1",
        ),
        ("sliding --file - --goal blank-first", "1 2 3 0\n4 5 6 7\n8 9 10 11\n12 13 14 15", "3"),
        (sliding, "sep=;\n4;1;2;5;0;3", "5"),
        (
            "sliding --file - --columns tiles",
            "Week 3\nid,tiles,moves\n1,\"4,1,2,5,0,3\",5\n2,123450,0",
            "5 0",
        ),
        ("sliding --file - --columns 2-7", "9 4 1 2 5 0 3 55", "5"),
        ("sliding --file - --columns board", "id,tiles\n1,412503", "no such column"),
        ("lock --file - --header", "1111\n0001", "1"),
    ]);
}

#[test]
fn an_index_or_an_answer_is_not_taken_for_data() {
    let (one_to_two, short) =
        ("graph - --from 1 --to 2", "\"from\" \"to\"\n\"1\" 1 3\n\"2\" 3 4\n\"3\" 4 2");
    let trips = "start_time,end_time,start_station_id,end_station_id\n1,2,1,3\n2,3,3,2";
    let late = format!("from,to,toll\n{}A,C,9", "x,y,\n".repeat(60));
    assert_cases(&[
        (one_to_two, short, "--columns by number"),
        ("graph - --from 1 --to 2 --columns from,to", short, "--columns by number"),
        ("graph - --from 1 --to 2 --columns 2,3", short, "3"),
        (one_to_two, ",a,b\n0,1,3\n1,3,4\n2,4,2", "--columns"),
        (one_to_two, trips, "which column is the cost"),
        (A_TO_C, "To node  From node  Cost\nB A 1\nC B 1", "--columns"),
        (A_TO_C, &late, "line 62: the header does not show which column is the cost"),
        ("graph - --from 0 --to 2", "3\n0 1 0\n1 0 1\n0 1 0", "--format matrix"),
        ("graph - --from 0 --to 2 --format matrix", "3\n0 1 0\n1 0 1\n0 1 0", "2"),
        ("graph - --from 0 --to 2 --format matrix --header", "0,1,2\n0,1,0\n1,0,1\n0,1,0", "2"),
        ("tree --file -", "id,tree\n1,\"[1,null,2]\"", "--columns"),
        ("tree --file -", "\"[1]\",1", "--columns"),
        ("tree --file - --columns tree", "id,tree\n1,\"[1,null,2]\"", "2"),
        ("tree --file -", "1 [1,null,2]", "--columns"),
        (A_TO_C, "source,target,timestamp\nA,B,1600000000\nB,C,1600000001", "2"),
        ("pancake --file -", "id,first,second\n0,2,1", "--columns"),
        ("sliding --file -", "1 2 3 4 5 6 7 0 8 1", "--columns"),
        ("sliding --file - --columns 2", "My boards\nid,board\n1,412503", "5"),
    ]);
    assert_eq!(piped(&format!("solve {ONE_TO_THREE}"), "1 2 5\n2 3 1\n1 3 9").errors, "");
}

#[test]
fn no_route_mentions_undirected_only_if_the_file_leaves_the_direction_open() {
    for (file, is_mentioned) in [
        ("a b {}\nb c {}", true),
        ("a,b,1\nb,c,2", true),
        ("Source,Target,Type\na,b,Mixed\nb,c,Directed", true),
        ("a,b\nc,d", false),
        ("digraph { a -> b -> c }", false),
        ("from,to,oneway\na,b,yes\nb,c,yes", false),
        ("# Directed graph: roads\na b\nb c", false),
    ] {
        for options in ["", " --json"] {
            let ran = piped(&format!("solve graph - --from c --to a{options}"), file);
            assert_eq!((ran.code, ran.out.contains("--undirected")), (0, is_mentioned), "{file}");
        }
    }
}
