//! Which of a map task's objects holds which.

/// A holder, its field, and the classes that the field may hold.
const FIELDS: [(&str, &str, &[&str]); 10] = [
    ("WrappedMapper.Context", "mapContext", &["MapContextImpl"]),
    ("MapContextImpl", "reader", &["NewTrackingRecordReader"]),
    ("MapContextImpl", "output", &["NewOutputCollector", "NewDirectOutputCollector"]),
    ("MapContextImpl", "split", &["FileSplit", "CombineFileSplit"]),
    ("NewOutputCollector", "collector", &["MapOutputBuffer"]),
    ("NewDirectOutputCollector", "out", &["LineRecordWriter"]),
    ("CombineFileRecordReader", "curReader", &["TextRecordReaderWrapper"]),
    ("TextRecordReaderWrapper", "delegate", &["LineRecordReader"]),
    ("KeyValueLineRecordReader", "lineRecordReader", &["LineRecordReader"]),
    // Last, since it has a LineRecordReader only where no other reader has.
    (
        "NewTrackingRecordReader",
        "real",
        &[
            "LineRecordReader",
            "KeyValueLineRecordReader",
            "CombineFileRecordReader",
            "MyRecordReader",
        ],
    ),
];

/// The local variables of `runNewMapper`, by how the name of their class ends.
const LOCALS: [(&str, &str); 7] = [
    ("Mapper", "mapper"),
    ("InputFormat", "inputFormat"),
    ("Split", "split"),
    ("Reader", "input"),
    ("Collector", "output"),
    ("Impl", "mapContext"),
    ("Context", "mapperContext"),
];

#[derive(Debug, PartialEq)]
pub struct Object<'a> {
    /// Its holder's field, or else the variable that `runNewMapper` has it in.
    pub field: &'static str,
    pub class: &'a str,
    pub holds: Vec<Object<'a>>,
}

/// The objects that nothing holds yet, each with all that it holds.
pub fn objects(built: &[String]) -> Vec<Object<'_>> {
    held_by(None, built)
}

/// The classes whose `nextKeyValue()` a record passes through, outermost first.
pub fn read_path(built: &[String]) -> Vec<&str> {
    let roots = objects(built);
    let context = roots.iter().find(|object| object.field == "mapperContext");
    let reads = |held: &&Object| held.field == "mapContext" || held.class.contains("Reader");
    let path = std::iter::successors(context, |object| object.holds.iter().find(reads));
    // The wrapper inherits the method.
    let owner = |class| {
        if class == "TextRecordReaderWrapper" { "CombineFileRecordReaderWrapper" } else { class }
    };
    path.map(|object| owner(object.class)).collect()
}

fn held_by<'a>(holder: Option<&str>, built: &'a [String]) -> Vec<Object<'a>> {
    let object = |class: &'a String| {
        let held = FIELDS.iter().find(|(holder, _, held)| {
            held.contains(&class.as_str()) && built.iter().any(|built| built == holder)
        });
        let local =
            LOCALS.iter().find(|(ending, _)| class.ends_with(ending)).map_or("", |local| local.1);
        let field = held.map_or(local, |held| held.1);
        (held.map(|held| held.0) == holder).then(|| Object {
            field,
            class,
            holds: held_by(Some(class), built),
        })
    };
    built.iter().filter_map(object).collect()
}
