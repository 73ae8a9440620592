//! What a student sees while stepping through a program, asked for as the page asks.

#[allow(dead_code)]
mod support;

use serde_json::{Value, json};
use splitscope::hadoop::tracer::SpanKind;
use splitscope::i18n::Lang;
use splitscope::session::{Load, Reply, Request, Session};
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::timeline::position::{Phase, Place};
use splitscope::timeline::summary::Outcome;
use splitscope::view::program::{OwnFrame, ProgramView, VariableRow};
use splitscope::view::viewer::{Bookmark, RunView};
use support::program;

struct Page {
    session: Session,
    text: String,
}

impl Page {
    fn open(scenario: &Value) -> Self {
        let mut page = Self { session: Session::default(), text: String::new() };
        page.load(scenario, Bookmark::default(), false).unwrap();
        page
    }

    fn load(
        &mut self,
        scenario: &Value,
        bookmark: Bookmark,
        is_edit: bool,
    ) -> Result<RunView, String> {
        self.text = scenario["sources"][0]["text"].as_str().unwrap().to_owned();
        let (scenarios, bookmarks) = (vec![support::scenario(scenario)], vec![bookmark]);
        let load =
            Load { scenarios, bookmarks, reports_missing_place: false, is_edit, columns: 80 };
        self.try_ask(Request::Load(load))
    }

    fn try_ask(&mut self, request: Request) -> Result<RunView, String> {
        self.session.receive(1, request, &|_, _| None);
        while self.session.has_work() {
            self.session.work();
        }
        match std::mem::take(&mut self.session.replies).pop().unwrap().1 {
            Reply::Shown(mut views) => Ok(views.remove(0)),
            Reply::Refused(refusal) => Err(Lang::En.text(&refusal)),
            other => panic!("{other:?}"),
        }
    }

    fn ask(&mut self, request: Request) -> RunView {
        self.try_ask(request).unwrap()
    }

    fn go(&mut self, place: &str) -> RunView {
        self.ask(Request::Go(Move::To(place.parse().unwrap())))
    }

    fn line_of(&self, code: &str) -> u32 {
        self.text.lines().position(|line| line.contains(code)).unwrap() as u32 + 1
    }

    /// Runs on to a breakpoint on the line that has this code.
    fn run_to(&mut self, code: &str) -> RunView {
        let sites = vec![format!("Main.java:{}", self.line_of(code))];
        self.ask(Request::Go(Move::Continue { sites, forward: true }))
    }

    fn open_row(&mut self, row: &VariableRow) -> RunView {
        self.ask(Request::Open { run: 0, path: row.path.clone(), is_open: true })
    }
}

fn own(view: &RunView) -> &OwnFrame {
    view.step.frames.iter().rev().find_map(|frame| frame.own.as_ref()).unwrap()
}

fn row<'a>(view: &'a RunView, name: &str) -> &'a VariableRow {
    own(view).variables.iter().find(|row| row.name == name).unwrap_or_else(|| panic!("no {name}"))
}

fn of_program(view: &RunView) -> &ProgramView {
    view.program.as_ref().unwrap()
}

fn narration(view: &RunView) -> String {
    Vec::from_iter(view.narration().into_iter().map(|it| Lang::En.text(it))).join(" ")
}

fn with_mapper(members: &str, body: &str) -> Value {
    let mapper = format!(
        "public static class M extends Mapper<Object, Text, Text, Text> {{ {members}
           protected void map(Object key, Text value, Context context) throws IOException, InterruptedException {{
             {body}
           }}
         }}"
    );
    program(&mapper, "job.setMapperClass(M.class); job.setOutputKeyClass(Text.class);")
}

#[test]
fn values_are_shown_as_a_student_thinks_of_them() {
    let values = [
        ("double", "1e20", "1.0E20"),
        ("char", "'\\t'", "'⇥'"),
        ("int[][]", "{{1, 2}, {3}}", "[[1, 2], [3]]"),
        ("Object", "new Text(\"a b\")", "\"a b\""),
        ("Object", "new DoubleWritable(0.5)", "0.5"),
        ("Object", "new BytesWritable(new byte[] {104, 105})", "\"hi\""),
        ("Object", "new StringBuilder(\"x\").append(1)", "\"x1\""),
        ("Object", "new Path(\"/in\")", "/in"),
        ("Object", "Colour.RED", "RED"),
        ("Object", "new Point()", "{x=1, name=null}"),
        ("Object", "new ArrayList<>(List.of(1, 2))", "[1, 2]"),
        ("Object", "new LinkedList<>(List.of(1, 2))", "[1, 2]"),
        ("Object", "new ArrayDeque<>(List.of(1, 2))", "[1, 2]"),
        ("Object", "new PriorityQueue<>(List.of(2, 1))", "[1, 2]"),
        ("Object", "new HashSet<>(List.of(17, 2))", "[17, 2]"),
        ("Object", "new LinkedHashSet<>(List.of(2, 1))", "[2, 1]"),
        ("Object", "new TreeSet<>(List.of(5, 3, 1, 4, 2))", "[1, 2, 3, 4, 5]"),
        ("Object", "new HashMap<>(Map.of(\"a\", 1))", "{\"a\"=1}"),
        ("Object", "new Hashtable<>(Map.of(\"a\", 1))", "{\"a\"=1}"),
        ("Object", "Arrays.asList(1, 2)", "[1, 2]"),
        ("Object", "List.of(1, 2)", "[1, 2]"),
    ];
    let declare =
        |(n, (class, code, _)): (usize, &(&str, &str, &str))| format!("{class} v{n} = {code};\n");
    let driver: String = values.iter().enumerate().map(declare).collect();
    let members = "enum Colour { RED } static class Point { int x = 1; String name; }";
    let view = Page::open(&program(members, &format!("{driver} int last = 0;"))).run_to("int last");
    let shown = (0..values.len()).map(|n| row(&view, &format!("v{n}")).value.as_str());
    assert_eq!(Vec::from_iter(shown), values.map(|value| value.2));
}

#[test]
fn a_line_tells_what_it_has_changed() {
    let body = "Text kept = value;
        if (kept.getLength() > 5) return;
        total += kept.getLength();
        all.add(kept);";
    let mut page = Page::open(&with_mapper("int total; List<Text> all = new ArrayList<>();", body));
    page.run_to("total +=");
    let view = page.run_to("total +=");
    assert_eq!(
        narration(&view),
        format!("total now holds 6. It held 3 before line {}.", own(&view).at.line)
    );
    let notes = Vec::from_iter(own(&view).notes.iter().map(|note| note.1.as_str()));
    assert_eq!(notes, ["key = 4, value = \"two\"", "kept = \"two\"", "false", "total: 3 → 6"]);
    let changed =
        own(&view).variables.iter().filter_map(|it| Some((&*it.name, it.before.as_deref()?)));
    assert_eq!(Vec::from_iter(changed), [("total", "3")]);
    let chain = Vec::from_iter(view.step.frames.iter().map(|it| it.own.is_some()));
    assert_eq!(chain, [false, false, true]);

    // The list has kept the one object that Hadoop fills again.
    let view = page.open_row(row(&view, "all"));
    assert_eq!(row(&view, "[0]").value, "\"two\"");
    assert!(row(&view, "[0]").object.is_some());
    assert_eq!(row(&view, "[0]").object, row(&view, "value").object);
}

#[test]
fn lambdas_switches_and_exits_are_told_truthfully() {
    let driver = "int u;
        List.of(1).forEach(x -> args[0] = \"y\");
        switch (args.length) { case 0: u = 1; break;
          default: u = 2; }
        for (int i = 0; i < 1; i++) if (i > 0) break;
        System.exit(3);";
    let mut page = Page::open(&program("", driver));
    page.run_to("setOutputPath");
    let steps = (0..8).map(|_| page.ask(Request::Go(Move::Step(StepSize::Own, 1))));
    let said = Vec::from_iter(steps.map(|view| narration(&view)));
    let starts = [
        "A lambda that is",
        "The lambda ends",
        "args now holds",
        "Line ",
        "u now holds 2",
        "The condition on",
        "The loop's condition is false",
        "System.exit(3)",
    ];
    assert!(said.iter().zip(starts).all(|(said, start)| said.starts_with(start)), "{said:#?}");
}

#[test]
fn every_turn_of_a_long_loop_can_be_reached() {
    let driver = "List<Integer> all = new ArrayList<>();
        for (int i = 0; i < 30000; i++) {
          all.add(i);
          if (i == 23456)
            System.out.println(\"here\");
        }";
    let mut page = Page::open(&program("", driver));
    let view = page.run_to("println");
    assert_eq!(row(&view, "i").value, "23456");
    let before = page.ask(Request::Go(Move::Step(StepSize::Own, -3000)));
    assert_eq!(row(&before, "i").value, "22457");
    assert_eq!(page.go(&view.step.place.to_string()).step, view.step);

    let view = page.open_row(row(&view, "all"));
    assert_eq!(row(&view, "…").value, "23407");
    assert_eq!(row(&page.open_row(row(&view, "…")), "[99]").value, "99");
}

#[test]
fn the_console_follows_the_position() {
    let mut page =
        Page::open(&with_mapper("", "System.out.println(value);\n System.err.println(key);"));
    let view = page.ask(Request::Go(Move::Printed(2)));
    assert_eq!((view.step.place.record, own(&view).at.line), (Some(1), page.line_of("System.out")));
    let lines = of_program(&view).console.shown.iter();
    let lines =
        Vec::from_iter(lines.map(|it| (&*it.text, it.is_error, it.is_printed, it.is_fresh)));
    let expected = [
        ("one", false, true, false),
        ("0", true, true, false),
        ("two", false, true, true),
        ("4", true, false, false),
    ];
    assert_eq!((&lines[..4], lines.len()), (&expected[..], 6));
    assert!(page.try_ask(Request::Go(Move::Printed(6))).unwrap_err().contains("no such line"));
}

#[test]
fn an_exception_has_its_stack_and_its_record() {
    let parse = "int parse(String text) {
        return Integer.parseInt(text); }";
    let body = "try { parse(\"x\"); } catch (RuntimeException e) {}
        if (value.toString().equals(\"two\")) parse(value.toString());";
    let mut page = Page::open(&with_mapper(parse, body));
    let failure = of_program(&page.go("end")).failure.clone().unwrap();
    assert_eq!(failure.exception, "NumberFormatException");
    let stack =
        Vec::from_iter(failure.stack.iter().map(|(it, at)| (&**it, at.as_ref().map(|at| at.line))));
    let [inner, outer] = ["parseInt", "equals"].map(|code| Some(page.line_of(code)));
    assert_eq!(
        stack,
        [
            ("Main.M.parse", inner),
            ("Main.M.map", outer),
            ("Mapper.run", None),
            ("MapTask.runNewMapper", None)
        ]
    );
    assert_eq!(failure.record.unwrap().value.head, b"two");
    assert_eq!(row(&page.go(&failure.place.to_string()), "text").value, "\"two\"");
}

#[test]
fn endless_recursion_shows_both_ends_of_its_stack() {
    let mut page =
        Page::open(&program("static int down(int n) { return down(n + 1); }", "down(0);"));
    let failure = of_program(&page.go("end")).failure.clone().unwrap();
    let step = page.go(&failure.place.to_string()).step;
    let hidden: usize = step.frames.iter().map(|frame| frame.hidden_before).sum();
    assert_eq!(
        (&*failure.exception, step.frames.len() + hidden),
        ("StackOverflowError", step.depth)
    );
    assert!(step.depth > 10_000 && step.frames.len() < 50);
}

#[test]
fn an_own_readers_records_are_drawn_on_the_bytes() {
    let ways = [
        (
            "LineRecordReader in = new LineRecordReader();",
            "in.initialize(s, c);",
            "in.nextKeyValue()",
        ),
        (
            "org.apache.hadoop.util.LineReader in;",
            "in = new org.apache.hadoop.util.LineReader(open(s, c));",
            "in.readLine(new Text()) > 0",
        ),
        ("InputStream in;", "in = open(s, c);", "in.read() >= 0 && in.read() >= 0"),
    ];
    for (field, opening, line) in ways {
        let format = format!(
            "static InputStream open(InputSplit s, TaskAttemptContext c) throws IOException {{
               Path path = ((FileSplit) s).getPath();
               return path.getFileSystem(c.getConfiguration()).open(path);
             }}
             public static class Pairs extends FileInputFormat<IntWritable, Text> {{
               public RecordReader<IntWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {{
                 return new RecordReader<IntWritable, Text>() {{
                   {field} int records;
                   boolean line() throws IOException {{ return {line}; }}
                   public void initialize(InputSplit s, TaskAttemptContext c) throws IOException {{ {opening} line(); }}
                   public boolean nextKeyValue() throws IOException {{ records++; return line() && line(); }}
                   public IntWritable getCurrentKey() {{ return new IntWritable(records); }}
                   public Text getCurrentValue() {{ return new Text(); }}
                   public float getProgress() {{ return 0; }}
                   public void close() {{}}
                 }};
               }}
             }}"
        );
        let mut scenario =
            program(&format, "job.setInputFormatClass(Pairs.class); job.setNumReduceTasks(0);");
        scenario["files"] = json!([{"path": "a.txt", "text": "h\na\nb\nc\nd\ne\n"}]);
        let readings = Page::open(&scenario).go("end").bytes.readings.into_iter();
        let drawn =
            Vec::from_iter(readings.map(|it| (it.span.from, it.span.to, it.span.kind, it.key)));
        let (dropped, record) = (SpanKind::Skipped, SpanKind::Record);
        let expected = [
            (0, 2, dropped, None),
            (2, 6, record, Some(1.into())),
            (6, 10, record, Some(2.into())),
            (10, 12, dropped, None),
        ];
        assert_eq!(drawn, expected, "{field}");
        // Until the reader has given its key, that of the last line must not stand in for it.
        let mut page = Page::open(&scenario);
        let unnamed = page.run_to("float getProgress").bytes.readings.pop().unwrap();
        assert_eq!((unnamed.span.to, unnamed.key), (6, None), "{field}");
    }
}

#[test]
fn own_keys_flow_through_the_shuffle() {
    for (to_string, label) in
        [("public String toString() { return \"n\" + n++; }", "n3"), ("", "{n=3}")]
    {
        let members = format!(
            "public static class K implements WritableComparable<K> {{
               int n; {to_string}
               public void write(DataOutput out) throws IOException {{ out.writeInt(n); }}
               public void readFields(DataInput in) throws IOException {{ n = in.readInt(); }}
               public int compareTo(K other) {{ return n - other.n; }}
             }}
             public static class M extends Mapper<Object, Text, K, Text> {{
               protected void map(Object at, Text value, Context context) throws IOException, InterruptedException {{
                 K key = new K(); key.n = value.getLength(); context.write(key, value);
               }}
             }}"
        );
        let scenario =
            program(&members, "job.setMapperClass(M.class); job.setOutputKeyClass(K.class);");
        let shuffle = Page::open(&scenario).go("end").shuffle.unwrap();
        let groups = &shuffle.reducers.rows.shown[0].groups.rows.shown;
        assert!(
            groups.len() == 1 && groups[0].label.starts_with(&format!("{label} → [")),
            "{groups:?}"
        );
    }
}

#[test]
fn chained_jobs_and_the_rest_of_main_follow_each_other() {
    let driver = "job.waitForCompletion(true);
        int between = 1;
        job = Job.getInstance(); job.setNumReduceTasks(0);
        FileInputFormat.setInputPaths(job, new Path(args[1]));
        FileOutputFormat.setOutputPath(job, new Path(\"/next\"));";
    let mut page = Page::open(&program("", driver));
    let at = page.run_to("between").step.position;
    assert_eq!((at.job, at.phase), (0, Phase::End));
    let view = page.ask(Request::Go(Move::Step(StepSize::Record, 1)));
    assert!(view.step.place.to_string().starts_with("job-1/map-0/record-0/"));
    assert!(view.step.current_record().unwrap().value.head.starts_with(b"0\t"));
    let tasks = Vec::from_iter(view.summary.jobs.iter().map(|job| (job.maps, job.reduces)));
    assert_eq!(tasks, [(2, 1), (1, 0)]);
    let scrubbed = (0..=40).map(|n| page.ask(Request::Go(Move::Scrub(f64::from(n) / 40.0))));
    let views = Vec::from_iter(scrubbed);
    assert!(views.is_sorted_by_key(|view| view.step.position) && views[40].has_ended());
    assert_eq!(narration(&views[40]).matches("succeeded").count(), 1);
}

#[test]
fn an_edit_keeps_the_place_and_a_compile_error_the_last_good_run() {
    let mut page = Page::open(&with_mapper("", "int a = 1;\n int b = 2;"));
    page.run_to("int b");
    let bookmark = page.run_to("int b").bookmark;
    let longer = with_mapper("", "int a = 1; a++;\n int b = 2;\n int z = b;");
    let view = page.load(&longer, bookmark, true).unwrap();
    assert_eq!((view.step.place.record, own(&view).at.line), (Some(1), page.line_of("int b")));

    let broken = with_mapper("", "int a = 1;\n int b = c;");
    let refusal = page.load(&broken, view.bookmark.clone(), true).unwrap_err();
    assert!(refusal.starts_with(&format!("Main.java:{}", page.line_of("int b"))), "{refusal}");
    assert_eq!(page.ask(Request::Go(Move::Step(StepSize::Into, 0))).step, view.step);

    let view = page.load(&broken, Bookmark::at(Place::end()), false).unwrap();
    let at = of_program(&view).failure.clone().unwrap().at.unwrap();
    assert!(view.has_ended() && at.breakpoint() == format!("Main.java:{}", page.line_of("int b")));
}

#[test]
fn code_that_was_stopped_as_endless_can_be_stepped_and_let_go_on() {
    // Each copy is cheap for us, and is charged as many instructions.
    let driver = "byte[] bytes = new byte[1 << 20];
        for (int i = 0; i < TURNS; i++) System.arraycopy(bytes, 0, bytes, 0, bytes.length);";
    let mut page = Page::open(&program("static final int TURNS = 10000;", driver));
    let end = page.go("end");
    assert!(of_program(&end).is_endless, "{}", narration(&end));
    let before = page.ask(Request::Go(Move::Step(StepSize::Into, -1)));
    assert_eq!(own(&before).at.line, page.line_of("arraycopy"));
    let view = page.ask(Request::GoOn { run: 0 });
    assert_eq!(view.summary.outcome, Some(Outcome::Succeeded));
    assert_eq!(row(&view, "i").value, row(&before, "i").value);
}

#[test]
fn a_misread_job_says_once_that_it_has_succeeded() {
    let scenario = json!({"files": [{"path": "a.txt", "base64": "xOO6wwo="}], "job": "word-count"});
    let mut page = Page { session: Session::default(), text: String::new() };
    let scenarios = vec![support::scenario(&scenario)];
    let bookmarks = vec![Bookmark::at(Place::end())];
    let load =
        Load { scenarios, bookmarks, reports_missing_place: false, is_edit: false, columns: 80 };
    let said = narration(&page.ask(Request::Load(load)));
    assert!(said.matches("succeeded").count() == 1 && said.contains("misread"), "{said}");
}
