use super::*;

#[test]
fn an_error_names_its_line_and_key_before_any_work() {
    for (job, message) in [
        (
            "problem = 'peaceable'; n = 3; time_limt = 5",
            "line 7: key \"time_limt\": it is unknown; did you mean \"time_limit\"?",
        ),
        (
            "problem = 'agressor'; n = 3",
            "line 5: key \"problem\": \"agressor\" is unknown; did you mean \"aggressor\"?",
        ),
        ("problem = 'peaceable'", "line 4: key \"n\": the job lacks it"),
        ("problem = 'peaceable'; n = '9..3'", "line 6: key \"n\": the range 9..3 is reversed"),
        ("problem = 'peaceable'; n = '1..99999999999'", "line 6: key \"n\": 99999999999 is above"),
        ("problem = 'peaceable'; n = 0", "line 6: key \"n\": peaceable is defined from n = 1"),
        ("problem = 'peaceable'; n = -3", "line 6: key \"n\": -3 is negative"),
        ("problem = 'peaceable'; n = []", "line 6: key \"n\": the list is empty"),
        ("problem = 'peaceable'; n = 1..5", "line 6: "),
        ("problem = 'peaceable'; n = 3; n = 4", "line 7: duplicate key"),
        ("problem = 'peaceable'; n = 3; k = 2", "line 7: key \"k\": it does not apply"),
        (
            "problem = 'peaceable'; n = 3; model = 'lines'",
            "line 7: key \"model\": it needs the engine",
        ),
        ("problem = 'peaceable'; n = 3; cubes = 0", "line 7: key \"cubes\": it must be from 1"),
        ("problem = 'peaceable'; n = 3; time_limit = nan", "line 7: key \"time_limit\""),
        (
            "problem = 'attacked'; n = '2..3'; k = 5",
            "line 7: key \"k\": k = 5 is above the 4 squares",
        ),
        ("problem = 'armies'; n = 3; white = 1", "line 4: key \"black\": the job lacks it"),
        ("problem = 'knight'; leaper = [0, 0]", "line 6: key \"leaper\": the (0, 0) leaper"),
        ("problem = 'knight'; numbering = 'quadrant'; start = '-1,0'", "line 7: key \"start\""),
    ] {
        let scratch = with_jobs(&["problem = 'peaceable'; n = 3", job]);
        let run = scratch.run(RUN).fails(2, &format!("jobs.toml: {message}"));
        assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn a_file_without_proper_jobs_is_refused() {
    for (text, message) in [
        ("", "it holds no [[job]]"),
        ("[job]\nn = 3", "line 1: key \"job\": each job starts with [[job]]"),
        ("[[jobs]]\nn = 3", "did you mean \"job\"?"),
        ("\nn = 3", "line 2: key \"n\": it must follow a [[job]] line"),
        ("version = 2\n[[job]]\nnovelty = 3", "reads version 1, not 2"),
    ] {
        let scratch = Scratch::new();
        scratch.write("jobs.toml", text);
        scratch.run(RUN).fails(2, message);
    }
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_are_fine() {
    let scratch = Scratch::new();
    scratch.write("jobs.toml", "\u{feff}[[job]]\r\nproblem = \"Aggressor\"\r\nn = \"1..4\"\r\n");
    assert_eq!(values(&run_with(&scratch, "--json").exits(0)), aggressors(4));
}

#[test]
fn leapers_take_the_command_lines_form_or_lists() {
    let scratch = with_jobs(&[
        "problem = 'knight'; numbering = 'spiral'; leaper = ['1,2..3', [2, 3]]; max_moves = 1_0",
    ]);
    let leapers = field(&run_with(&scratch, "--json").exits(3), "leaper");
    assert_eq!(Value::from(leapers).to_string(), "[[1,2],[1,3],[2,3]]");
}
