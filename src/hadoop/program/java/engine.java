// The two classes through which the engine and a program's JVM call each other.

package org.apache.hadoop.mapreduce.task;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

// What Java asks of the engine.
class Engine {
  // The places in Mapper.run and Reducer.run, in the order of PLACES in steps.rs.
  static final int MAPPER_RUN = 0, MAPPER_MAP = 1, MAPPER_CLEANUP = 2, REDUCER_RUN = 3, REDUCER_REDUCE = 4, REDUCER_CLEANUP = 5, LEAVE = 6;
  static native void reach(int place);

  static native boolean isProbed();
  static native Object probe(String request, Object... args);

  static native Object newInstance(Class<?> cls) throws Exception;
  static native Object newChunkReader(Class<?> cls, CombineFileSplit split, TaskAttemptContext context, Integer index) throws Exception;
  static native boolean overridesRun(Object mapper);

  static native String[] clusterSettings();
  static native String[] jobSettings();
  static native String currentName(String name, boolean isRead);
  static native String defaultValue(String name);
  static native void noteResource(String name);

  static native String normalize(String path);
  static native String standIn(String name, String shown);
  // -1 for a directory, and -2 if there is nothing.
  static native long length(String name);
  static native String[] children(String name);
  static native void mkdirs(String name);
  static native boolean rename(String from, String to);
  static native boolean delete(String name);
  static native long blockSize();
  static native int replication();
  static native Object open(String name);
  static native int readByte(Object stream);
  static native int read(Object stream, byte[] into, int offset, int length);
  static native void seek(Object stream, long position);
  static native long position(Object stream);
  static native long remaining(Object stream);
  static native Object create(String name);
  static native void writeByte(Object stream, int b);
  static native void write(Object stream, byte[] bytes, int offset, int length);
  static native long written(Object stream);
  static native void close(Object stream, String name);

  static native String codecName(String file);
  static native byte[] compress(String suffix, byte[] plain);
  static native Object decodeFile(String suffix, Object stream);
  static native Object decodeBytes(String suffix, byte[] stored);
  static native int decode(Object decoder, byte[] into, int offset, int length);

  static native long[] getSplits(String format, Class<?> caller, String[] settings, String[] files, boolean[] splittable);
  static native String[] hostNames(int hosts);
  static native Object openReader(String file, long start, long length, byte[] delimiter, String separator, String maxLineLength, String bufferSize);
  static native boolean nextRecord(Object reader, Writable key, Text value);
  static native float progress(Object reader);
  static native Object newLineReader(int bufferSize, byte[] delimiter);
  static native int readLine(LineReader owner, Object lines, Text line, int maxLineLength, int maxBytesToConsume);

  static native int jobNumber();
  static native void submit(Job job, String[] settings);
  static native void addSplit(String cls, byte[] bytes, long length, boolean isFileSplit, String[] hosts, String[] files, long[] starts, long[] lengths);
  static native boolean runJob();
  static native String[] finishJob();

  static native long counter(String name);
  static native boolean nextKeyValue();
  static native Object current(Object item, boolean isKey);
  static native void collect(Object key, Object value);
  static native boolean nextKey(Object context);
  static native boolean nextPair(Object context);
  static native boolean hasNextValue();
  static native Object nextValue(Object context);
  static native void emit(Object key, Object value);
  static native void serializeNumber(int length, long value);
  static native void serializeByte(int b);
  static native void serialize(byte[] bytes, int offset, int length);
}

// What the engine asks of a task's JVM: the roles of its call chain, filled with the job's classes.
class Tasks {
  static Configuration conf;
  static TaskAttemptID attempt;
  static TaskAttemptContext task;
  static Counters counters;
  static String status = "";
  static OutputFormat outputFormat;
  static OutputCommitter committer;
  static RecordWriter writer;
  static Mapper mapper;
  static Mapper.Context mapContext;
  static InputFormat inputFormat;
  static InputSplit split;
  static RecordReader reader;
  static Partitioner partitioner;
  static RawComparator sortComparator, groupingComparator;
  static Reducer reducer;
  static Throwable spillException;
  static Class<?> keyClass, valueClass;
  static DataOutputStream serializer;
  static DataInputBuffer deserializer;

  static void start() {
    LocalFiles.host = new ModelFiles();
    if (Engine.isProbed()) Probe.start();
  }

  static Object make(String name) { return ReflectionUtils.newInstance(ReflectionUtils.load(name), conf); }
  static RawComparator<?> comparator(JobContext job, String key) {
    Class<?> chosen = job.getConfiguration().getClass(key, null);
    return chosen == null ? job.getSortComparator() : (RawComparator) ReflectionUtils.newInstance(chosen, job.getConfiguration());
  }

  // Returns whether BYTES_WRITTEN counts what the record writer writes.
  static boolean begin(boolean isMap, int number) throws Exception {
    start();
    conf = new JobConf(false);
    conf.load(Engine.jobSettings());
    attempt = new TaskAttemptID(new TaskID(new JobID(conf.get("mapreduce.job.id")), isMap ? TaskType.MAP : TaskType.REDUCE, number), 0);
    conf.load(new String[] {MRJobConfig.TASK_PARTITION, "" + number, "mapreduce.task.ismap", "" + isMap,
        "mapreduce.task.id", attempt.getTaskID().toString(), "mapreduce.task.attempt.id", attempt.toString()});
    task = new TaskAttemptContextImpl(conf, attempt);
    counters = new Counters();
    deserializer = new DataInputBuffer();
    serializer = new DataOutputStream(new OutputStream() {
      public void write(int b) { Engine.serializeByte(b); }
      public void write(byte[] bytes, int offset, int length) { Engine.serialize(bytes, offset, length); }
    }) {
      void number(int length, long value) { Engine.serializeNumber(length, value); written += length; }
    };
    outputFormat = ReflectionUtils.newInstance(task.getOutputFormatClass(), conf);
    committer = outputFormat.getOutputCommitter(task);
    committer.setupTask(task);
    return outputFormat instanceof FileOutputFormat;
  }
  static void commit() throws IOException { if (committer.needsTaskCommit(task)) committer.commitTask(task); }
  static String[] ownCounters() { return counters == null ? new String[0] : counters.ownTriples(); }

  static void newMapper() throws Exception { mapper = ReflectionUtils.newInstance(task.getMapperClass(), conf); }
  static void newInputFormat() throws Exception { inputFormat = ReflectionUtils.newInstance(task.getInputFormatClass(), conf); }
  static void readSplit(String name, byte[] bytes) throws IOException { split = (InputSplit) deserialize(make(name), bytes); }
  // Stands for a reader that the engine runs itself. The bindings fill its fields.
  static class Held extends RecordReader<Object, Object> {
    Object key, value;
    boolean hasRecord;
    public void initialize(InputSplit split, TaskAttemptContext context) {}
    public boolean nextKeyValue() { return false; }
    public Object getCurrentKey() { return hasRecord ? key : null; }
    public Object getCurrentValue() { return hasRecord ? value : null; }
    public float getProgress() { return 0; }
    public void close() {}
  }
  static Object[] newMapContext(boolean isHeld, boolean hasTextKey) {
    mapContext = new TaskMapper().newContext();
    if (isHeld) {
      Held held = new Held();
      held.key = hasTextKey ? new Text() : new LongWritable();
      held.value = new Text();
      reader = held;
    }
    return new Object[] {mapper, mapContext, reader};
  }
  static Object createReader() throws Exception { return reader = inputFormat.createRecordReader(split, task); }
  static void initializeReader() throws Exception { reader.initialize(split, mapContext); }
  static boolean nextKeyValue() throws Exception { return reader.nextKeyValue(); }
  static float getProgress() throws Exception { return reader.getProgress(); }
  static void closeReader() throws IOException { reader.close(); }
  static void map() throws Exception { mapper.map(mapContext.getCurrentKey(), mapContext.getCurrentValue(), mapContext); }

  static void newSortComparator() {
    sortComparator = task.getSortComparator();
    keyClass = task.getMapOutputKeyClass();
    valueClass = task.getMapOutputValueClass();
    for (Class<?> cls : new Class<?>[] {keyClass, valueClass})
      if (!Writable.class.isAssignableFrom(cls)) throw new NullPointerException("no serializer for " + cls.getName());
  }
  static void keepSpillException(Throwable thrown) { spillException = thrown; }
  static void throwSpillException() throws IOException { throw new IOException("Spill failed", spillException); }
  static void newPartitioner() throws Exception { partitioner = ReflectionUtils.newInstance(task.getPartitionerClass(), conf); }
  static int getPartition(Object key, Object value, int partitions) { return partitioner.getPartition(key, value, partitions); }
  static void checkCollected(Object key, Object value) throws IOException {
    if (key.getClass() != keyClass) throw new IOException("Type mismatch in key from map: expected " + keyClass.getName() + ", received " + key.getClass().getName());
    if (value.getClass() != valueClass) throw new IOException("Type mismatch in value from map: expected " + valueClass.getName() + ", received " + value.getClass().getName());
  }
  static void checkCombined(Object key, Object value) throws IOException {
    if (key.getClass() != keyClass) throw new IOException("wrong key class: " + key.getClass() + " is not " + keyClass);
    if (value.getClass() != valueClass) throw new IOException("wrong value class: " + value.getClass() + " is not " + valueClass);
  }
  static void rejectPartition(Object key, int partition) throws IOException { throw new IOException("Illegal partition for " + key + " (" + partition + ")"); }
  static void serialize(Writable item) throws IOException { item.write(serializer); }
  static Object deserialize(Object item, byte[] bytes) throws IOException {
    deserializer.reset(bytes, 0, bytes.length);
    ((Writable) item).readFields(deserializer);
    return item;
  }
  static Object newItem(boolean isKey) { return ReflectionUtils.newInstance((Class) (isKey ? keyClass : valueClass), conf); }
  static Object sortComparator() { return sortComparator; }
  static int sort(byte[] a, byte[] b) { return sortComparator.compare(a, 0, a.length, b, 0, b.length); }
  static int group(byte[] a, byte[] b) { return groupingComparator.compare(a, 0, a.length, b, 0, b.length); }

  static void newCombinerGrouping() { groupingComparator = task.getCombinerKeyGroupingComparator(); }
  static void newGrouping() { groupingComparator = task.getGroupingComparator(); }
  static void newCombiner() throws Exception { reducer = ReflectionUtils.newInstance(task.getCombinerClass(), conf); }
  static void newReducer() throws Exception { reducer = ReflectionUtils.newInstance(task.getReducerClass(), conf); }
  static void runReducer() throws Exception { reducer.run(new TaskReducer().newContext()); }

  static void openWriter() throws Exception { writer = outputFormat.getRecordWriter(task); }
  // The stream and the separator, if the engine can write lines of Hadoop's own Writables itself.
  static Object[] plainWriter() {
    if (outputFormat.getClass() != TextOutputFormat.class) return null;
    TextOutputFormat.LineRecordWriter lines = (TextOutputFormat.LineRecordWriter) writer;
    return lines.out instanceof FSDataOutputStream ? new Object[] {((FSDataOutputStream) lines.out).file.stream, lines.separator} : null;
  }
  static void write(Object key, Object value) throws Exception { writer.write(key, value); }
  static void closeWriter() throws Exception { writer.close(task); }
}

// A Context is an inner class, so only a mapper can make one. Hadoop's is WrappedMapper.
class TaskMapper extends Mapper<Object, Object, Object, Object> {
  Context newContext() {
    return new Context() {
      public Configuration getConfiguration() { return Tasks.conf; }
      public InputSplit getInputSplit() { return Tasks.split; }
      public boolean nextKeyValue() { return Engine.nextKeyValue(); }
      public Object getCurrentKey() throws IOException, InterruptedException { return Engine.current(Tasks.reader.getCurrentKey(), true); }
      public Object getCurrentValue() throws IOException, InterruptedException { return Engine.current(Tasks.reader.getCurrentValue(), false); }
      public void write(Object key, Object value) { Engine.collect(key, value); }
    };
  }
}

class TaskReducer extends Reducer<Object, Object, Object, Object> {
  Context newContext() { return new TaskContext(new Values()); }

  // The one key object and the one value object are its first fields, where the bindings fill them.
  static class Values implements Iterable<Object>, Iterator<Object> {
    Object key, value;
    public Iterator<Object> iterator() { return this; }
    public boolean hasNext() { return Engine.hasNextValue(); }
    public Object next() { return Engine.nextValue(this); }
    public void remove() { throw new UnsupportedOperationException("remove not implemented"); }
  }

  class TaskContext extends Context {
    final Values values;
    TaskContext(Values values) { this.values = values; }
    public Configuration getConfiguration() { return Tasks.conf; }
    public boolean nextKey() { return Engine.nextKey(values); }
    public boolean nextKeyValue() { return Engine.nextPair(values); }
    public Object getCurrentKey() { return values.key; }
    public Object getCurrentValue() { return values.value; }
    public Iterable<Object> getValues() { return values; }
    public void write(Object key, Object value) { Engine.emit(key, value); }
  }
}
