package org.apache.hadoop.mapreduce;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

@Lacks("") public class Mapper<KEYIN, VALUEIN, KEYOUT, VALUEOUT> {
  public abstract class Context implements MapContext<KEYIN, VALUEIN, KEYOUT, VALUEOUT> {}

  protected void setup(Context context) throws IOException, InterruptedException {}
  protected void map(KEYIN key, VALUEIN value, Context context) throws IOException, InterruptedException { context.write((KEYOUT) key, (VALUEOUT) value); }
  protected void cleanup(Context context) throws IOException, InterruptedException {}

  public void run(Context context) throws IOException, InterruptedException {
    Engine.reach(Engine.MAPPER_RUN);
    try {
      setup(context);
      try {
        while (context.nextKeyValue()) {
          Engine.reach(Engine.MAPPER_MAP);
          map(context.getCurrentKey(), context.getCurrentValue(), context);
        }
      } finally {
        Engine.reach(Engine.MAPPER_CLEANUP);
        cleanup(context);
      }
    } finally {
      Engine.reach(Engine.LEAVE);
    }
  }
}

@Lacks("") public class Reducer<KEYIN, VALUEIN, KEYOUT, VALUEOUT> {
  public abstract class Context implements ReduceContext<KEYIN, VALUEIN, KEYOUT, VALUEOUT> {}

  protected void setup(Context context) throws IOException, InterruptedException {}
  protected void reduce(KEYIN key, Iterable<VALUEIN> values, Context context) throws IOException, InterruptedException {
    for (VALUEIN value : values) context.write((KEYOUT) key, (VALUEOUT) value);
  }
  protected void cleanup(Context context) throws IOException, InterruptedException {}

  public void run(Context context) throws IOException, InterruptedException {
    Engine.reach(Engine.REDUCER_RUN);
    try {
      setup(context);
      try {
        while (context.nextKey()) {
          Engine.reach(Engine.REDUCER_REDUCE);
          reduce(context.getCurrentKey(), context.getValues(), context);
        }
      } finally {
        Engine.reach(Engine.REDUCER_CLEANUP);
        cleanup(context);
      }
    } finally {
      Engine.reach(Engine.LEAVE);
    }
  }
}

@Lacks("") public abstract class Partitioner<KEY, VALUE> {
  public abstract int getPartition(KEY key, VALUE value, int numPartitions);
}

@Lacks("getLocationInfo") public abstract class InputSplit {
  public abstract long getLength() throws IOException, InterruptedException;
  public abstract String[] getLocations() throws IOException, InterruptedException;
}

@Lacks("") public abstract class InputFormat<K, V> {
  public abstract List<InputSplit> getSplits(JobContext context) throws IOException, InterruptedException;
  public abstract RecordReader<K, V> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException;
}

@Lacks("") public abstract class RecordReader<KEYIN, VALUEIN> implements Closeable {
  public abstract void initialize(InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException;
  public abstract boolean nextKeyValue() throws IOException, InterruptedException;
  public abstract KEYIN getCurrentKey() throws IOException, InterruptedException;
  public abstract VALUEIN getCurrentValue() throws IOException, InterruptedException;
  public abstract float getProgress() throws IOException, InterruptedException;
  public abstract void close() throws IOException;
}

@Lacks("") public abstract class OutputFormat<K, V> {
  public abstract RecordWriter<K, V> getRecordWriter(TaskAttemptContext context) throws IOException, InterruptedException;
  public abstract void checkOutputSpecs(JobContext context) throws IOException, InterruptedException;
  public abstract OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException, InterruptedException;
}

@Lacks("") public abstract class RecordWriter<K, V> {
  public abstract void write(K key, V value) throws IOException, InterruptedException;
  public abstract void close(TaskAttemptContext context) throws IOException, InterruptedException;
}

public abstract class OutputCommitter {
  public abstract void setupJob(JobContext context) throws IOException;
  public void cleanupJob(JobContext context) throws IOException {}
  public void commitJob(JobContext context) throws IOException { cleanupJob(context); }
  public abstract void setupTask(TaskAttemptContext context) throws IOException;
  public abstract boolean needsTaskCommit(TaskAttemptContext context) throws IOException;
  public abstract void commitTask(TaskAttemptContext context) throws IOException;
  public abstract void abortTask(TaskAttemptContext context) throws IOException;
}

public interface MRJobConfig {
  String INPUT_FORMAT_CLASS_ATTR = "mapreduce.job.inputformat.class";
  String OUTPUT_FORMAT_CLASS_ATTR = "mapreduce.job.outputformat.class";
  String MAP_CLASS_ATTR = "mapreduce.job.map.class";
  String COMBINE_CLASS_ATTR = "mapreduce.job.combine.class";
  String REDUCE_CLASS_ATTR = "mapreduce.job.reduce.class";
  String PARTITIONER_CLASS_ATTR = "mapreduce.job.partitioner.class";
  String KEY_COMPARATOR = "mapreduce.job.output.key.comparator.class";
  String GROUP_COMPARATOR_CLASS = "mapreduce.job.output.group.comparator.class";
  String COMBINER_GROUP_COMPARATOR_CLASS = "mapreduce.job.combiner.group.comparator.class";
  String MAP_OUTPUT_KEY_CLASS = "mapreduce.map.output.key.class";
  String MAP_OUTPUT_VALUE_CLASS = "mapreduce.map.output.value.class";
  String OUTPUT_KEY_CLASS = "mapreduce.job.output.key.class";
  String OUTPUT_VALUE_CLASS = "mapreduce.job.output.value.class";
  String NUM_MAPS = "mapreduce.job.maps";
  String NUM_REDUCES = "mapreduce.job.reduces";
  String JOB_NAME = "mapreduce.job.name";
  String CACHE_FILES = "mapreduce.job.cache.files";
  String CACHE_ARCHIVES = "mapreduce.job.cache.archives";
  String TASK_PARTITION = "mapreduce.task.partition";
  String MAP_INPUT_FILE = "mapreduce.map.input.file";
  String MAP_INPUT_START = "mapreduce.map.input.start";
  String MAP_INPUT_PATH = "mapreduce.map.input.length";
}

// Hadoop has these bodies in JobContextImpl, and forwards to them from every other context.
public interface JobContext extends MRJobConfig {
  Configuration getConfiguration();
  default int getNumReduceTasks() { return getConfiguration().getInt(NUM_REDUCES, 1); }
  default String getJobName() { return getConfiguration().get(JOB_NAME, ""); }
  default JobID getJobID() { return new JobID(getConfiguration().get("mapreduce.job.id", "job_local_0000")); }
  default Path getWorkingDirectory() throws IOException { return FileSystem.get(getConfiguration()).getWorkingDirectory(); }
  default Class<?> getOutputKeyClass() { return getConfiguration().getClass(OUTPUT_KEY_CLASS, LongWritable.class); }
  default Class<?> getOutputValueClass() { return getConfiguration().getClass(OUTPUT_VALUE_CLASS, Text.class); }
  default Class<?> getMapOutputKeyClass() { return getConfiguration().getClass(MAP_OUTPUT_KEY_CLASS, getOutputKeyClass()); }
  default Class<?> getMapOutputValueClass() { return getConfiguration().getClass(MAP_OUTPUT_VALUE_CLASS, getOutputValueClass()); }
  default Class<? extends InputFormat<?, ?>> getInputFormatClass() throws ClassNotFoundException { return (Class) getConfiguration().getClass(INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class); }
  default Class<? extends OutputFormat<?, ?>> getOutputFormatClass() throws ClassNotFoundException { return (Class) getConfiguration().getClass(OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class); }
  default Class<? extends Mapper<?, ?, ?, ?>> getMapperClass() throws ClassNotFoundException { return (Class) getConfiguration().getClass(MAP_CLASS_ATTR, Mapper.class); }
  default Class<? extends Reducer<?, ?, ?, ?>> getCombinerClass() throws ClassNotFoundException { return (Class) getConfiguration().getClass(COMBINE_CLASS_ATTR, null); }
  default Class<? extends Reducer<?, ?, ?, ?>> getReducerClass() throws ClassNotFoundException { return (Class) getConfiguration().getClass(REDUCE_CLASS_ATTR, Reducer.class); }
  default Class<? extends Partitioner<?, ?>> getPartitionerClass() throws ClassNotFoundException { return (Class) getConfiguration().getClass(PARTITIONER_CLASS_ATTR, HashPartitioner.class); }
  default RawComparator<?> getSortComparator() {
    Class<?> chosen = getConfiguration().getClass(KEY_COMPARATOR, null);
    if (chosen != null) return (RawComparator) ReflectionUtils.newInstance(chosen, getConfiguration());
    return WritableComparator.get(getMapOutputKeyClass().asSubclass(WritableComparable.class), getConfiguration());
  }
  default RawComparator<?> getGroupingComparator() { return Tasks.comparator(this, GROUP_COMPARATOR_CLASS); }
  default RawComparator<?> getCombinerKeyGroupingComparator() { return Tasks.comparator(this, COMBINER_GROUP_COMPARATOR_CLASS); }
  default URI[] getCacheFiles() throws IOException { return org.apache.hadoop.mapreduce.filecache.DistributedCache.getCacheFiles(getConfiguration()); }
  default Path[] getLocalCacheFiles() throws IOException { return org.apache.hadoop.mapreduce.filecache.DistributedCache.getLocalCacheFiles(getConfiguration()); }
}

public interface TaskAttemptContext extends JobContext, Progressable {
  default TaskAttemptID getTaskAttemptID() { return Tasks.attempt; }
  default Counter getCounter(Enum<?> name) { return Tasks.counters.findCounter(name); }
  default Counter getCounter(String group, String name) { return Tasks.counters.findCounter(group, name); }
  default void setStatus(String status) { Tasks.status = status; }
  default String getStatus() { return Tasks.status; }
  default void progress() {}
}

public interface TaskInputOutputContext<KEYIN, VALUEIN, KEYOUT, VALUEOUT> extends TaskAttemptContext {
  boolean nextKeyValue() throws IOException, InterruptedException;
  KEYIN getCurrentKey() throws IOException, InterruptedException;
  VALUEIN getCurrentValue() throws IOException, InterruptedException;
  void write(KEYOUT key, VALUEOUT value) throws IOException, InterruptedException;
  default OutputCommitter getOutputCommitter() { return Tasks.committer; }
}

public interface MapContext<KEYIN, VALUEIN, KEYOUT, VALUEOUT> extends TaskInputOutputContext<KEYIN, VALUEIN, KEYOUT, VALUEOUT> {
  InputSplit getInputSplit();
}

public interface ReduceContext<KEYIN, VALUEIN, KEYOUT, VALUEOUT> extends TaskInputOutputContext<KEYIN, VALUEIN, KEYOUT, VALUEOUT> {
  boolean nextKey() throws IOException, InterruptedException;
  Iterable<VALUEIN> getValues() throws IOException, InterruptedException;
}

public class Job extends JobContextImpl implements AutoCloseable {
  private boolean isSubmitted, hasSucceeded;
  private Counters counters;

  public Job() throws IOException { this(new Configuration()); }
  public Job(Configuration conf) throws IOException {
    super(new JobConf(conf), null);
    if (Engine.isProbed()) Probe.created(this, conf);
  }
  public Job(Configuration conf, String jobName) throws IOException { this(conf); setJobName(jobName); }
  public static Job getInstance() throws IOException { return new Job(); }
  public static Job getInstance(Configuration conf) throws IOException { return new Job(conf); }
  public static Job getInstance(Configuration conf, String jobName) throws IOException { return new Job(conf, jobName); }

  private Configuration defining() {
    if (isSubmitted) throw new IllegalStateException("Job in state RUNNING instead of DEFINE");
    return conf;
  }
  private void ensureSubmitted() { if (!isSubmitted) throw new IllegalStateException("Job in state DEFINE instead of RUNNING"); }

  public void setJobName(String name) { defining().set(JOB_NAME, name); }
  public void setJarByClass(Class<?> cls) { defining(); }
  public void setJar(String jar) { defining(); }
  public void setSpeculativeExecution(boolean on) { defining(); }
  public void setMapSpeculativeExecution(boolean on) { defining(); }
  public void setReduceSpeculativeExecution(boolean on) { defining(); }
  public void createSymlink() { defining(); }
  public void setUser(String user) { defining(); }
  public void setMaxMapAttempts(int count) { defining().setInt("mapreduce.map.maxattempts", count); }
  public void setMaxReduceAttempts(int count) { defining().setInt("mapreduce.reduce.maxattempts", count); }
  public void close() throws IOException {}
  public void setNumReduceTasks(int tasks) { defining().setInt(NUM_REDUCES, tasks); }
  public void setInputFormatClass(Class<? extends InputFormat> cls) { defining().setClass(INPUT_FORMAT_CLASS_ATTR, cls, InputFormat.class); }
  public void setOutputFormatClass(Class<? extends OutputFormat> cls) { defining().setClass(OUTPUT_FORMAT_CLASS_ATTR, cls, OutputFormat.class); }
  public void setMapperClass(Class<? extends Mapper> cls) { defining().setClass(MAP_CLASS_ATTR, cls, Mapper.class); }
  public void setCombinerClass(Class<? extends Reducer> cls) { defining().setClass(COMBINE_CLASS_ATTR, cls, Reducer.class); }
  public void setReducerClass(Class<? extends Reducer> cls) { defining().setClass(REDUCE_CLASS_ATTR, cls, Reducer.class); }
  public void setPartitionerClass(Class<? extends Partitioner> cls) { defining().setClass(PARTITIONER_CLASS_ATTR, cls, Partitioner.class); }
  public void setSortComparatorClass(Class<? extends RawComparator> cls) { defining().setClass(KEY_COMPARATOR, cls, RawComparator.class); }
  public void setGroupingComparatorClass(Class<? extends RawComparator> cls) { defining().setClass(GROUP_COMPARATOR_CLASS, cls, RawComparator.class); }
  public void setCombinerKeyGroupingComparatorClass(Class<? extends RawComparator> cls) { defining().setClass(COMBINER_GROUP_COMPARATOR_CLASS, cls, RawComparator.class); }
  public void setMapOutputKeyClass(Class<?> cls) { defining().setClass(MAP_OUTPUT_KEY_CLASS, cls, Object.class); }
  public void setMapOutputValueClass(Class<?> cls) { defining().setClass(MAP_OUTPUT_VALUE_CLASS, cls, Object.class); }
  public void setOutputKeyClass(Class<?> cls) { defining().setClass(OUTPUT_KEY_CLASS, cls, Object.class); }
  public void setOutputValueClass(Class<?> cls) { defining().setClass(OUTPUT_VALUE_CLASS, cls, Object.class); }
  public void addCacheFile(URI uri) { addCacheFile(uri, defining()); }
  public static void addCacheFile(URI uri, Configuration conf) {
    String earlier = conf.get(CACHE_FILES);
    conf.set(CACHE_FILES, earlier == null ? uri.toString() : earlier + "," + uri);
  }
  public void addFileToClassPath(Path file) throws IOException { addCacheFile(file.getFileSystem(conf).makeQualified(file).toUri()); }
  // Hadoop unpacks an archive by its suffix, and copies any other file as it is.
  public void addCacheArchive(URI uri) {
    if (uri.getPath().matches("(?i).*\\.(jar|zip|tar|tgz|tar\\.gz)")) throw Vm.refuse("addCacheArchive(" + uri + ")");
    String earlier = defining().get(CACHE_ARCHIVES);
    conf.set(CACHE_ARCHIVES, earlier == null ? uri.toString() : earlier + "," + uri);
  }
  public void setCacheFiles(URI[] files) {
    defining().unset(CACHE_FILES);
    for (URI file : files) addCacheFile(file);
  }

  // The job runs to its end here, which is one of the orders that a driver must allow for.
  public void submit() throws IOException, InterruptedException, ClassNotFoundException {
    defining();
    if (Engine.isProbed()) Probe.submit(this);
    ReflectionUtils.newInstance(getOutputFormatClass(), conf).checkOutputSpecs(this);
    FileSystem fs = FileSystem.get(conf);
    for (URI file : ModelFiles.cached(conf)) fs.getFileStatus(fs.toRead(new Path(file)));
    conf.set("mapreduce.job.id", "job_local_" + TaskID.padded(Engine.jobNumber(), 4));
    Engine.submit(this, conf.dump());
    isSubmitted = true;
    TaskAttemptContext setup = new TaskAttemptContextImpl(conf, new TaskAttemptID(new TaskID(getJobID(), TaskType.MAP, 0), 0));
    OutputCommitter committer = ReflectionUtils.newInstance(getOutputFormatClass(), conf).getOutputCommitter(setup);
    if (committer == null) throw Vm.refuse("getOutputCommitter() == null");
    committer.setupJob(this);
    hasSucceeded = Engine.runJob();
    if (hasSucceeded) committer.commitJob(this);
    else committer.cleanupJob(this);
    counters = new Counters(Engine.finishJob());
  }
  // The engine calls this for the job's splits.
  private void writeSplits() throws Exception {
    List<InputSplit> splits = ReflectionUtils.newInstance(getInputFormatClass(), conf).getSplits(this);
    for (InputSplit split : splits) {
      if (!(split instanceof Writable)) throw new NullPointerException("no serializer for " + split.getClass().getName());
      DataOutputBuffer bytes = new DataOutputBuffer();
      ((Writable) split).write(bytes);
      InputSplit inner = split instanceof TaggedInputSplit ? ((TaggedInputSplit) split).split : split;
      CombineFileSplit chunks = CombineFileSplit.of(inner);
      String[] names = new String[chunks.getNumPaths()], hosts = split.getLocations();
      for (int i = 0; i < names.length; i++) names[i] = chunks.getPath(i).absolute();
      if (hosts == null) throw new NullPointerException("getLocations() returned null");
      Engine.addSplit(split.getClass().getName(), bytes.sink.toByteArray(), split.getLength(), split instanceof FileSplit, hosts, names, chunks.getStartOffsets(), chunks.getLengths());
    }
    conf.setInt(NUM_MAPS, splits.size());
  }
  private String[] settings() { return conf.dump(); }

  public boolean waitForCompletion(boolean verbose) throws IOException, InterruptedException, ClassNotFoundException {
    if (!isSubmitted) submit();
    return hasSucceeded;
  }
  public boolean isComplete() throws IOException { ensureSubmitted(); return true; }
  public boolean isSuccessful() throws IOException { ensureSubmitted(); return hasSucceeded; }
  public Counters getCounters() throws IOException { ensureSubmitted(); return counters; }
}

public enum TaskType { MAP, REDUCE, JOB_SETUP, JOB_CLEANUP, TASK_CLEANUP }

public class JobID {
  private final String name;
  private JobID(String name) { this.name = name; }
  public int getId() { return Integer.parseInt(name.substring(name.lastIndexOf('_') + 1)); }
  public String toString() { return name; }
}

public class TaskID {
  private final JobID job;
  private final TaskType type;
  private final int id;
  public TaskID(JobID job, TaskType type, int id) { this.job = job; this.type = type; this.id = id; }
  private static String padded(int number, int digits) {
    String text = "" + number;
    while (text.length() < digits) text = "0" + text;
    return text;
  }
  public JobID getJobID() { return job; }
  public TaskType getTaskType() { return type; }
  public boolean isMap() { return type == TaskType.MAP; }
  public int getId() { return id; }
  public String toString() { return "task" + job.name.substring(3) + (isMap() ? "_m_" : "_r_") + padded(id, 6); }
}

public class TaskAttemptID {
  private final TaskID task;
  private final int id;
  public TaskAttemptID() { this(new TaskID(new JobID("job__0000"), TaskType.REDUCE, 0), 0); }
  public TaskAttemptID(TaskID task, int id) { this.task = task; this.id = id; }
  public TaskID getTaskID() { return task; }
  public JobID getJobID() { return task.job; }
  public TaskType getTaskType() { return task.type; }
  public boolean isMap() { return task.isMap(); }
  public int getId() { return id; }
  public String toString() { return "attempt" + task.toString().substring(4) + "_" + id; }
}

public enum TaskCounter {
  MAP_INPUT_RECORDS, MAP_OUTPUT_RECORDS, MAP_OUTPUT_BYTES, MAP_OUTPUT_MATERIALIZED_BYTES, COMBINE_INPUT_RECORDS, COMBINE_OUTPUT_RECORDS,
  REDUCE_INPUT_GROUPS, REDUCE_SHUFFLE_BYTES, REDUCE_INPUT_RECORDS, REDUCE_OUTPUT_RECORDS, SPILLED_RECORDS
}

@Lacks("getUnderlyingCounter readFields write") public class Counter {
  private final String name;
  private String displayName;
  private long value;
  private Counter(String name) { this.name = name; displayName = name; }
  public String getName() { return name; }
  public String getDisplayName() { return displayName; }
  public void setDisplayName(String displayName) { this.displayName = displayName; }
  public long getValue() { return value; }
  public void setValue(long value) { this.value = value; }
  public void increment(long by) { value += by; }
}

// One of Hadoop's own counters. In a task the engine keeps it, and in the driver it is final.
class FrameworkCounter extends Counter {
  FrameworkCounter(String name) { super(name); }
  public long getValue() { return Tasks.attempt == null ? super.getValue() : Engine.counter(getName()); }
  public native String getDisplayName();
  public native void setValue(long value);
  public native void increment(long by);
}

public class CounterGroup implements Iterable<Counter> {
  private final String name;
  private final TreeMap<String, Counter> counters = new TreeMap<>();
  private CounterGroup(String name) { this.name = name; }
  private boolean isHadoops() { return name.startsWith("org.apache.hadoop.") || name.equals("Shuffle Errors"); }
  public String getName() { return name; }
  public String getDisplayName() { return ownOnly().name; }
  public Counter findCounter(String counterName) {
    String key = counterName.length() > 64 ? counterName.substring(0, 63) : counterName;
    Counter counter = counters.get(key);
    if (counter != null) return counter;
    if (isHadoops() && Tasks.attempt == null) throw Vm.refuse(name + "." + key);
    counters.put(key, counter = isHadoops() ? new FrameworkCounter(key) : new Counter(key));
    return counter;
  }
  public native Counter findCounter(String counterName, boolean create);
  public native Counter findCounter(String counterName, String displayName);
  // Hadoop's own groups have more counters than are modelled.
  private CounterGroup ownOnly() {
    if (isHadoops()) throw Vm.refuse(name);
    return this;
  }
  public int size() { return ownOnly().counters.size(); }
  public Iterator<Counter> iterator() { return ownOnly().counters.values().iterator(); }
}

public class Counters implements Iterable<CounterGroup> {
  private final TreeMap<String, CounterGroup> groups = new TreeMap<>();
  private final HashMap<Enum<?>, Counter> byConstant = new HashMap<>();

  public Counters() {}
  // Each counter is three strings: its group, its name and its value.
  private Counters(String[] triples) {
    for (int i = 0; i < triples.length; i += 3) {
      CounterGroup group = getGroup(triples[i]);
      Counter counter = group.isHadoops() ? new FrameworkCounter(triples[i + 1]) : new Counter(triples[i + 1]);
      counter.value = Long.parseLong(triples[i + 2]);
      group.counters.put(counter.name, counter);
    }
  }
  private String[] ownTriples() {
    ArrayList<String> triples = new ArrayList<>();
    for (CounterGroup group : groups.values())
      if (!group.isHadoops()) for (Counter counter : group) triples.addAll(Arrays.asList(group.name, counter.name, "" + counter.value));
    return triples.toArray(new String[0]);
  }
  public CounterGroup getGroup(String name) {
    CounterGroup group = groups.get(name);
    if (group != null) return group;
    if (name.equals("org.apache.hadoop.mapred.Task$Counter")) return getGroup("org.apache.hadoop.mapreduce.TaskCounter");
    if (name.length() > 128 || name.endsWith("FileSystemCounters")) throw Vm.refuse(name);
    groups.put(name, group = new CounterGroup(name));
    return group;
  }
  public Counter findCounter(String group, String name) { return getGroup(group).findCounter(name); }
  public Counter findCounter(Enum<?> key) {
    Counter counter = byConstant.get(key);
    if (counter == null) byConstant.put(key, counter = findCounter(key.getDeclaringClass().getName(), key.name()));
    return counter;
  }
  public native Iterator<CounterGroup> iterator();
  public native String toString();
}

package org.apache.hadoop.mapreduce.task;

public class JobContextImpl implements JobContext {
  protected final Configuration conf;
  public JobContextImpl(Configuration conf, JobID jobId) { this.conf = conf; }
  public Configuration getConfiguration() { return conf; }
}

public class TaskAttemptContextImpl extends JobContextImpl implements TaskAttemptContext {
  private final TaskAttemptID attempt;
  public TaskAttemptContextImpl(Configuration conf, TaskAttemptID attempt) { super(conf, null); this.attempt = attempt; }
  public TaskAttemptID getTaskAttemptID() { return attempt; }
}

package org.apache.hadoop.mapreduce.filecache;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

public class DistributedCache {
  public static void addCacheFile(URI uri, Configuration conf) { Job.addCacheFile(uri, conf); }
  public static void createSymlink(Configuration conf) {}
  public static URI[] getCacheFiles(Configuration conf) throws IOException {
    String[] names = conf.getStrings(MRJobConfig.CACHE_FILES);
    if (names == null) return null;
    URI[] files = new URI[names.length];
    for (int i = 0; i < names.length; i++) files[i] = URI.create(names[i]);
    return files;
  }
  // There is one file system, so a task's local copy is the file itself.
  public static Path[] getLocalCacheFiles(Configuration conf) throws IOException {
    URI[] files = getCacheFiles(conf);
    if (files == null || Tasks.attempt == null) return null;
    Path[] paths = new Path[files.length];
    for (int i = 0; i < files.length; i++) paths[i] = new Path(files[i].getPath());
    return paths;
  }
}

package org.apache.hadoop.filecache;

public class DistributedCache extends org.apache.hadoop.mapreduce.filecache.DistributedCache {}
