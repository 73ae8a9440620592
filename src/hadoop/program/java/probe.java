// What the checks of a program put between Hadoop and the job's classes. probe.rs has the other side.

package org.apache.hadoop.mapreduce.task;

class Probe {
  static final String WRAPPED = "splitscope.wrapped.";
  static boolean watches, copies, reverses, trims, spoils, skipsHeaders, reads, sweeps;
  static Object ballast;
  // The jobs that have been made and not yet submitted.
  static final ArrayList<Made> made = new ArrayList<>();

  static class Made {
    Job job;
    Configuration source;
    final LinkedHashMap<String, String> late = new LinkedHashMap<>();
  }

  static List<String> readSwitches() {
    List<String> on = Arrays.asList((String[]) Engine.probe("switches"));
    watches = on.contains("watches");
    copies = on.contains("copies");
    reverses = on.contains("reverses");
    trims = on.contains("trims");
    spoils = on.contains("spoils");
    skipsHeaders = on.contains("skipsHeaders");
    reads = on.contains("reads");
    sweeps = on.contains("sweeps");
    return on;
  }

  static void start() {
    if (readSwitches().contains("perturbs"))
      for (int i = 0; i < 7; i++) ballast = new Object[] {ballast, System.nanoTime()};
    Text.isProbed = watches || trims || spoils;
    BytesWritable.isProbed = watches || trims || spoils;
  }

  static byte[] bytesOf(byte[] array, int length) {
    if (array.length <= length || Engine.probe("tail", array, length) == null) return array;
    if (spoils) Arrays.fill(array, length, array.length, (byte) '#');
    return trims ? Arrays.copyOf(array, length) : array;
  }

  static void created(Job job, Configuration source) {
    // What was set before a further job copied the configuration was meant for that job.
    for (Made earlier : made) if (earlier.source == source) earlier.late.clear();
    if (made.size() == 16) made.remove(0);
    Made entry = new Made();
    entry.job = job;
    entry.source = source;
    made.add(entry);
  }

  static void setting(Configuration conf, String key, String value) {
    for (Made entry : made) {
      Configuration own = entry.job.getConfiguration();
      if (own == conf) entry.late.remove(key);
      if (entry.source != conf) continue;
      if (!entry.late.containsKey(key) && !Objects.equals(own.settings.get(key), conf.settings.get(key))) continue;
      entry.late.put(key, value);
      Engine.probe("setLate", key);
    }
  }

  static void submit(Job job) {
    readSwitches();
    Configuration conf = job.getConfiguration();
    for (int i = made.size() - 1; i >= 0; i--) {
      if (made.get(i).job != job) continue;
      for (Map.Entry<String, String> late : made.remove(i).late.entrySet()) {
        if (late.getValue().equals(conf.settings.get(late.getKey()))) continue;
        Engine.probe("missed", late.getKey(), late.getValue());
        if (late.getKey().equals(Engine.probe("lateKey"))) conf.settings.put(late.getKey(), late.getValue());
      }
    }
    String[] settings = (String[]) Engine.probe("settings");
    for (int i = 0; i < settings.length; i += 2) {
      if (settings[i + 1].isEmpty()) conf.settings.remove(settings[i]);
      else conf.settings.put(settings[i], settings[i + 1]);
    }
    if (reads || sweeps) {
      job.setNumReduceTasks(0);
      job.setOutputFormatClass(NullOutputFormat.class);
    }
    wrap(conf, MRJobConfig.MAP_CLASS_ATTR, Mapper.class, ProbedMapper.class);
    wrap(conf, MRJobConfig.REDUCE_CLASS_ATTR, Reducer.class, ProbedReducer.class);
    wrap(conf, MRJobConfig.COMBINE_CLASS_ATTR, null, ProbedCombiner.class);
  }

  static void wrap(Configuration conf, String key, Class<?> usual, Class<?> wrapper) {
    String name = conf.settings.get(key);
    if (wrapper.getName().equals(name) || name == null && usual == null) return;
    conf.settings.put(WRAPPED + key, name == null ? usual.getName() : name);
    conf.settings.put(key, wrapper.getName());
  }

  // A task has one mapper or reducer, which finds its own class in the configuration.
  static Object unwrap(String key, boolean restores) {
    String name = Tasks.conf.settings.get(WRAPPED + key);
    if (restores) Tasks.conf.settings.put(key, name);
    return ReflectionUtils.newInstance(ReflectionUtils.load(name), Tasks.conf);
  }

  static Object lend(String role, Object item, Object replaced) {
    if (copies) item = Engine.probe("copy", item, replaced);
    if (copies || watches) Engine.probe(role, item);
    return item;
  }

  static void wrote(Object key, Object value, boolean isFinal) throws ClassNotFoundException {
    Engine.probe("wrote", key, value, isFinal);
    if (!watches || isFinal && !SequenceFileOutputFormat.class.isAssignableFrom(Tasks.task.getOutputFormatClass())) return;
    roundTrip(key);
    roundTrip(value);
  }

  static byte[] serialize(Object item) throws IOException {
    DataOutputBuffer out = new DataOutputBuffer();
    ((Writable) item).write(out);
    return Arrays.copyOf(out.getData(), out.getLength());
  }

  static void deserialize(Object item, byte[] bytes) throws IOException {
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, bytes.length);
    ((Writable) item).readFields(in);
  }

  static void roundTrip(Object item) {
    if (!(item instanceof Writable) || Engine.probe("mayTry", item) == null) return;
    Object copy = null, grown = null;
    Throwable thrown = null;
    boolean isRead = false, isSame = false;
    try {
      byte[] bytes = serialize(item);
      copy = ReflectionUtils.newInstance(item.getClass(), Tasks.conf);
      deserialize(copy, bytes);
      isRead = true;
      isSame = Arrays.equals(bytes, serialize(copy));
      Object reused = Engine.probe("copy", copy);
      deserialize(reused, bytes);
      if (serialize(reused).length > bytes.length) grown = reused;
    } catch (Throwable failure) {
      if (!isRead) thrown = failure;
    }
    Engine.probe("tried", item, copy, thrown, isSame, grown);
  }

  // A record is known by its value, as a right reader may number its keys within the split.
  static boolean record(Object key, Object value) throws IOException {
    Object item = value == null || value instanceof NullWritable ? key : value;
    byte[] bytes = null;
    try {
      if (item instanceof Writable) bytes = serialize(item);
    } catch (RuntimeException unwritable) {
      // The input's classes are never serialised in a job, so its text stands for it.
    }
    return Engine.probe("record", item, bytes) != null;
  }
}

class ProbedMapper extends Mapper<Object, Object, Object, Object> {
  public void run(Context context) throws IOException, InterruptedException {
    try {
      if (Probe.sweeps) sweep(context);
      else if (Probe.reads) while (context.nextKeyValue() && Probe.record(context.getCurrentKey(), context.getCurrentValue())) {}
      else ((Mapper) Probe.unwrap(MRJobConfig.MAP_CLASS_ATTR, true)).run(new Wrapper(context, context.getInputSplit()));
    } catch (ClassNotFoundException missing) {
      throw new IOException(missing);
    }
  }

  void sweep(Context context) throws IOException, InterruptedException, ClassNotFoundException {
    Configuration conf = context.getConfiguration();
    for (Long size; (size = (Long) Engine.probe("size")) != null; ) {
      conf.setLong(FileInputFormat.SPLIT_MINSIZE, size);
      conf.setLong(FileInputFormat.SPLIT_MAXSIZE, size);
      try {
        InputFormat format = ReflectionUtils.newInstance(context.getInputFormatClass(), conf);
        List<InputSplit> given = format.getSplits(context);
        List<InputSplit> splits = size == Long.MAX_VALUE && !(format instanceof NLineInputFormat) ? wholeFiles(given) : given;
        boolean goesOn = true;
        for (int i = 0; goesOn && i < splits.size(); i++) {
          InputSplit split = splits.get(i);
          Engine.probe("split", split.getLength(), splits.size() < given.size() && split instanceof FileSplit);
          Engine.probe("rest");
          goesOn = read(format, split, context);
        }
      } catch (Throwable failure) {
        Engine.probe("threw", failure);
      }
    }
  }

  // Returns whether to go on with the next split.
  boolean read(InputFormat format, InputSplit split, Context context) {
    try {
      RecordReader reader = format.createRecordReader(split, Tasks.task);
      reader.initialize(split, new Wrapper(context, split));
      while (reader.nextKeyValue()) {
        if (!Probe.record(reader.getCurrentKey(), reader.getCurrentValue())) return false;
        Engine.probe("rest");
      }
      reader.close();
    } catch (Throwable failure) {
      Engine.probe("threw", failure);
    }
    return true;
  }

  // Joins what a format has cut whatever the split size.
  static List<InputSplit> wholeFiles(List<InputSplit> splits) {
    TreeMap<String, FileSplit> files = new TreeMap<>();
    for (InputSplit split : splits) {
      if (split.getClass() != FileSplit.class && split.getClass() != CombineFileSplit.class) return splits;
      CombineFileSplit chunks = CombineFileSplit.of(split);
      for (int i = 0; i < chunks.getNumPaths(); i++) {
        FileSplit chunk = chunks.chunk(i), known = files.getOrDefault(chunk.getPath().toString(), chunk);
        long start = Math.min(chunk.getStart(), known.getStart());
        long end = Math.max(chunk.getStart() + chunk.getLength(), known.getStart() + known.getLength());
        files.put(chunk.getPath().toString(), new FileSplit(chunk.getPath(), start, end - start, null));
      }
    }
    if (splits.isEmpty() || splits.get(0) instanceof FileSplit && files.size() == splits.size()) return splits;
    List<InputSplit> whole = new ArrayList<>();
    for (FileSplit file : files.values()) {
      if (splits.get(0) instanceof FileSplit) whole.add(file);
      else whole.add(new CombineFileSplit(new Path[] {file.getPath()}, new long[] {file.getStart()}, new long[] {file.getLength()}, new String[0]));
    }
    return whole;
  }

  class Wrapper extends Context {
    final Context real;
    final InputSplit split;
    final boolean isFinal;
    boolean skips, hasKey, hasValue;
    Object key, value;

    Wrapper(Context real, InputSplit split) {
      this.real = real;
      this.split = split;
      isFinal = real.getNumReduceTasks() == 0;
      CombineFileSplit chunks = CombineFileSplit.of(split instanceof TaggedInputSplit ? ((TaggedInputSplit) split).split : split);
      skips = Probe.skipsHeaders && chunks.getNumPaths() > 0 && chunks.getOffset(0) == 0;
    }
    public Configuration getConfiguration() { return real.getConfiguration(); }
    public InputSplit getInputSplit() { return split; }
    public boolean nextKeyValue() throws IOException, InterruptedException {
      hasKey = hasValue = false;
      if (skips && !real.nextKeyValue()) return false;
      skips = false;
      return real.nextKeyValue();
    }
    public Object getCurrentKey() throws IOException, InterruptedException {
      if (!hasKey) key = Probe.lend("key", real.getCurrentKey(), null);
      hasKey = true;
      return key;
    }
    public Object getCurrentValue() throws IOException, InterruptedException {
      if (!hasValue) value = Probe.lend("value", real.getCurrentValue(), null);
      hasValue = true;
      return value;
    }
    public void write(Object key, Object value) throws IOException, InterruptedException {
      Probe.wrote(key, value, isFinal);
      real.write(key, value);
    }
  }
}

class ProbedCombiner extends ProbedReducer {}

class ProbedReducer extends Reducer<Object, Object, Object, Object> {
  public void run(Context context) throws IOException, InterruptedException {
    boolean isFinal = !(this instanceof ProbedCombiner);
    Reducer wrapped = (Reducer) Probe.unwrap(isFinal ? MRJobConfig.REDUCE_CLASS_ATTR : MRJobConfig.COMBINE_CLASS_ATTR, isFinal);
    wrapped.run(new Wrapper(context, isFinal));
  }

  class Wrapper extends Context implements Iterable<Object>, Iterator<Object> {
    final Context real;
    final boolean isFinal;
    Iterator<Object> values;
    // While values are reversed: the pairs of the group that are still to come.
    ArrayDeque<Object[]> pairs;
    boolean isFirst;
    Object key, value;

    Wrapper(Context real, boolean isFinal) {
      this.real = real;
      this.isFinal = isFinal;
    }
    public Configuration getConfiguration() { return real.getConfiguration(); }
    public boolean nextKey() throws IOException, InterruptedException {
      if (!real.nextKey()) return false;
      Engine.probe("group");
      values = real.getValues().iterator();
      isFirst = true;
      if (Probe.reverses && isFinal) reverse();
      key = pairs != null ? pairs.peek()[0] : Probe.lend("key", real.getCurrentKey(), null);
      value = real.getCurrentValue();
      return true;
    }
    // Only the values of keys that sort as equal have no order.
    void reverse() throws IOException, InterruptedException {
      pairs = new ArrayDeque<>();
      ArrayDeque<Object[]> equal = new ArrayDeque<>();
      RawComparator order = real.getSortComparator();
      for (byte[] last = null; values.hasNext(); ) {
        Object value = Engine.probe("copy", values.next());
        byte[] bytes = Probe.serialize(real.getCurrentKey());
        if (last != null && !Arrays.equals(last, bytes) && order.compare(last, 0, last.length, bytes, 0, bytes.length) != 0) {
          pairs.addAll(equal);
          equal.clear();
        }
        equal.addFirst(new Object[] {Engine.probe("copy", real.getCurrentKey()), value});
        last = bytes;
      }
      pairs.addAll(equal);
    }
    public boolean nextKeyValue() throws IOException, InterruptedException {
      if (!real.nextKeyValue()) return false;
      key = Probe.lend("key", real.getCurrentKey(), null);
      value = Probe.lend("value", real.getCurrentValue(), null);
      return true;
    }
    public Object getCurrentKey() { return key; }
    public Object getCurrentValue() { return value; }
    public Iterable<Object> getValues() { return this; }
    public void write(Object key, Object value) throws IOException, InterruptedException {
      Probe.wrote(key, value, isFinal);
      real.write(key, value);
    }

    public Iterator<Object> iterator() {
      if (Probe.watches) Engine.probe("iterator");
      return this;
    }
    public boolean hasNext() {
      boolean has = pairs != null ? !pairs.isEmpty() : values.hasNext();
      if (Probe.watches) Engine.probe("asked", has);
      return has;
    }
    public Object next() {
      if (!hasNext()) return values.next();
      // Hadoop fills the key anew with each value but the first.
      boolean fillsKey = !isFirst;
      isFirst = false;
      if (pairs != null) {
        Object[] pair = pairs.poll();
        if (fillsKey) key = Engine.probe("copy", pair[0], key);
        return value = pair[1];
      }
      Object next = values.next();
      if (fillsKey && Probe.copies) key = Probe.lend("groupKey", real.getCurrentKey(), key);
      return value = Probe.lend("value", next, null);
    }
    public void remove() { values.remove(); }
  }
}
