package org.apache.hadoop.mapreduce.lib.partition;

public class HashPartitioner<K, V> extends Partitioner<K, V> {
  public int getPartition(K key, V value, int numReduceTasks) { return (key.hashCode() & Integer.MAX_VALUE) % numReduceTasks; }
}

package org.apache.hadoop.mapreduce.lib.map;

public class InverseMapper<K, V> extends Mapper<K, V, V, K> {
  public void map(K key, V value, Context context) throws IOException, InterruptedException { context.write(value, key); }
}

public class TokenCounterMapper extends Mapper<Object, Text, Text, IntWritable> {
  private final IntWritable one = new IntWritable(1);
  private final Text word = new Text();
  public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
    for (StringTokenizer words = new StringTokenizer(value.toString()); words.hasMoreTokens(); ) {
      word.set(words.nextToken());
      context.write(word, one);
    }
  }
}

public class RegexMapper<K> extends Mapper<K, Text, Text, LongWritable> {
  public static String PATTERN = "mapreduce.mapper.regex";
  public static String GROUP = "mapreduce.mapper.regexmapper..group";
  private Pattern pattern;
  private int group;
  public void setup(Context context) {
    pattern = Pattern.compile(context.getConfiguration().get(PATTERN));
    group = context.getConfiguration().getInt(GROUP, 0);
  }
  public void map(K key, Text value, Context context) throws IOException, InterruptedException {
    for (Matcher match = pattern.matcher(value.toString()); match.find(); ) context.write(new Text(match.group(group)), new LongWritable(1));
  }
}

package org.apache.hadoop.mapreduce.lib.reduce;

public class IntSumReducer<Key> extends Reducer<Key, IntWritable, Key, IntWritable> {
  private final IntWritable result = new IntWritable();
  public void reduce(Key key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
    int sum = 0;
    for (IntWritable value : values) sum += value.get();
    result.set(sum);
    context.write(key, result);
  }
}

public class LongSumReducer<KEY> extends Reducer<KEY, LongWritable, KEY, LongWritable> {
  private final LongWritable result = new LongWritable();
  public void reduce(KEY key, Iterable<LongWritable> values, Context context) throws IOException, InterruptedException {
    long sum = 0;
    for (LongWritable value : values) sum += value.get();
    result.set(sum);
    context.write(key, result);
  }
}

package org.apache.hadoop.mapreduce.lib.chain;

// Hadoop gives each link a thread and a queue. Here each link calls the next, which is one of the
// orders that those threads allow.
class Chain extends Mapper {
  static final String MAPPER = "mapreduce.chain.mapper", REDUCER = "mapreduce.chain.reducer";

  static void add(Job job, String prefix, Class<?> link, Class<?>[] types, Configuration own) {
    Configuration conf = job.getConfiguration();
    int index = conf.getInt(prefix + ".size", 0);
    String[] before = conf.getStrings(prefix + "." + (index - 1));
    if (before != null && !(types[0].isAssignableFrom(ReflectionUtils.load(before[1])) && types[1].isAssignableFrom(ReflectionUtils.load(before[2]))))
      throw new IllegalArgumentException("The specified Mapper input class does not match the previous output class.");
    conf.setStrings(prefix + "." + index, link.getName(), types[2].getName(), types[3].getName());
    DataOutputBuffer settings = new DataOutputBuffer();
    try {
      WritableUtils.writeStringArray(settings, own == null ? new String[0] : own.dump());
    } catch (IOException failure) {
      throw new RuntimeException(failure);
    }
    conf.set(prefix + ".config." + index, org.apache.hadoop.util.StringUtils.byteToHexString(settings.getData(), 0, settings.getLength()));
    conf.setInt(prefix + ".size", index + 1);
  }
  static Configuration confOf(Configuration job, String prefix, int index) throws IOException {
    String hex = job.get(prefix + ".config." + index);
    byte[] bytes = new byte[hex.length() / 2];
    for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) Integer.parseInt(hex.substring(2 * i, 2 * i + 2), 16);
    Configuration conf = new Configuration(job);
    conf.load(WritableUtils.readStringArray(new DataInputStream(new ByteArrayInputStream(bytes))));
    return conf;
  }
  static Object make(Configuration conf, String prefix, int index) {
    return ReflectionUtils.newInstance(ReflectionUtils.load(conf.getStrings(prefix + "." + index)[0]), conf);
  }

  // The context of one link. The first reads the task's input, and the last writes its output.
  class Link extends Context {
    final TaskInputOutputContext task;
    final Configuration conf;
    final Object worker;
    final Link next;
    Object key, value;

    Link(TaskInputOutputContext task, String prefix, int index) throws IOException {
      this.task = task;
      conf = confOf(task.getConfiguration(), prefix, index);
      worker = make(conf, prefix, index);
      if (index > 0 && Engine.overridesRun(worker)) throw Vm.refuse(worker.getClass().getName() + ".run");
      next = index + 1 < conf.getInt(prefix + ".size", 0) ? new Link(task, prefix, index + 1) : null;
    }
    public Configuration getConfiguration() { return conf; }
    public InputSplit getInputSplit() { return task instanceof MapContext ? ((MapContext) task).getInputSplit() : null; }
    public boolean nextKeyValue() throws IOException, InterruptedException { return task.nextKeyValue(); }
    public Object getCurrentKey() throws IOException, InterruptedException { return key != null ? key : task.getCurrentKey(); }
    public Object getCurrentValue() throws IOException, InterruptedException { return key != null ? value : task.getCurrentValue(); }
    public void write(Object key, Object value) throws IOException, InterruptedException {
      if (next == null) {
        task.write(key, value);
        return;
      }
      next.key = WritableUtils.clone((Writable) key, conf);
      next.value = WritableUtils.clone((Writable) value, conf);
      ((Mapper) next.worker).map(next.key, next.value, next);
    }
    void setUpRest() throws IOException, InterruptedException {
      if (next == null) return;
      next.setUpRest();
      ((Mapper) next.worker).setup(next);
    }
    void cleanUpRest() throws IOException, InterruptedException {
      for (Link link = next; link != null; link = link.next) ((Mapper) link.worker).cleanup(link);
    }
  }
  Link first(TaskInputOutputContext task, String prefix) throws IOException, InterruptedException {
    Link first = new Link(task, prefix, 0);
    first.setUpRest();
    return first;
  }
}

public class ChainMapper<KEYIN, VALUEIN, KEYOUT, VALUEOUT> extends Mapper<KEYIN, VALUEIN, KEYOUT, VALUEOUT> {
  protected void setup(Context context) {}
  public static void addMapper(Job job, Class<? extends Mapper> klass, Class<?> inputKeyClass, Class<?> inputValueClass, Class<?> outputKeyClass, Class<?> outputValueClass, Configuration mapperConf) throws IOException {
    job.setMapperClass(ChainMapper.class);
    job.setMapOutputKeyClass(outputKeyClass);
    job.setMapOutputValueClass(outputValueClass);
    Chain.add(job, Chain.MAPPER, klass, new Class<?>[] {inputKeyClass, inputValueClass, outputKeyClass, outputValueClass}, mapperConf);
  }
  public void run(Context context) throws IOException, InterruptedException {
    if (context.getConfiguration().getInt(Chain.MAPPER + ".size", 0) == 0) return;
    Chain.Link first = new Chain().first(context, Chain.MAPPER);
    ((Mapper) first.worker).run(first);
    first.cleanUpRest();
  }
}

public class ChainReducer<KEYIN, VALUEIN, KEYOUT, VALUEOUT> extends Reducer<KEYIN, VALUEIN, KEYOUT, VALUEOUT> {
  protected void setup(Context context) {}
  public static void setReducer(Job job, Class<? extends Reducer> klass, Class<?> inputKeyClass, Class<?> inputValueClass, Class<?> outputKeyClass, Class<?> outputValueClass, Configuration reducerConf) {
    if (job.getConfiguration().get(Chain.REDUCER + ".size") != null) throw new IllegalStateException("Reducer has been already set");
    job.setReducerClass(ChainReducer.class);
    add(job, klass, new Class<?>[] {inputKeyClass, inputValueClass, outputKeyClass, outputValueClass}, reducerConf);
  }
  public static void addMapper(Job job, Class<? extends Mapper> klass, Class<?> inputKeyClass, Class<?> inputValueClass, Class<?> outputKeyClass, Class<?> outputValueClass, Configuration mapperConf) throws IOException {
    if (job.getConfiguration().get(Chain.REDUCER + ".size") == null) throw new IllegalStateException("A Mapper can be added to the chain only after the Reducer has been set");
    add(job, klass, new Class<?>[] {inputKeyClass, inputValueClass, outputKeyClass, outputValueClass}, mapperConf);
  }
  private static void add(Job job, Class<?> link, Class<?>[] types, Configuration own) {
    job.setOutputKeyClass(types[2]);
    job.setOutputValueClass(types[3]);
    Chain.add(job, Chain.REDUCER, link, types, own);
  }
  public void run(Context context) throws IOException, InterruptedException {
    Chain.Link first = new Chain().first(context, Chain.REDUCER);
    ((Reducer) first.worker).run(new Context() {
      public Configuration getConfiguration() { return first.conf; }
      public boolean nextKey() throws IOException, InterruptedException { return context.nextKey(); }
      public boolean nextKeyValue() throws IOException, InterruptedException { return context.nextKeyValue(); }
      public KEYIN getCurrentKey() throws IOException, InterruptedException { return context.getCurrentKey(); }
      public VALUEIN getCurrentValue() throws IOException, InterruptedException { return context.getCurrentValue(); }
      public Iterable<VALUEIN> getValues() throws IOException, InterruptedException { return context.getValues(); }
      public void write(KEYOUT key, VALUEOUT value) throws IOException, InterruptedException { first.write(key, value); }
    });
    first.cleanUpRest();
  }
}

// Of the old API there is only what the new one uses, and what a wrong import names.
package org.apache.hadoop.mapred;

import org.apache.hadoop.fs.Path;

public class FileAlreadyExistsException extends IOException {
  public FileAlreadyExistsException() {}
  public FileAlreadyExistsException(String message) { super(message); }
}

public class InvalidJobConfException extends IOException {
  public InvalidJobConfException() {}
  public InvalidJobConfException(String message) { super(message); }
}

public class JobConf extends Configuration {
  public JobConf() {}
  public JobConf(Class exampleClass) {}
  public JobConf(boolean loadDefaults) { super(loadDefaults); }
  public JobConf(Configuration conf) { super(conf); }
  public JobConf(Configuration conf, Class exampleClass) { super(conf); }
  public void setJobName(String name) { set(MRJobConfig.JOB_NAME, name); }
  public void setJar(String jar) {}
  public void setJarByClass(Class cls) {}
}

// A program that imports this one by mistake compiles, and then fails to cast its split.
public class FileSplit extends org.apache.hadoop.mapreduce.InputSplit {
  private FileSplit() {}
  public native org.apache.hadoop.fs.Path getPath();
  public native long getStart();
  public native long getLength();
  public native String[] getLocations() throws IOException;
}

@Refused public abstract class FileInputFormat<K, V> {
  public static native void addInputPath(JobConf conf, Path path);
  public static native void addInputPaths(JobConf conf, String commaSeparatedPaths);
  public static native void setInputPaths(JobConf conf, Path... inputPaths);
  public static native void setInputPaths(JobConf conf, String commaSeparatedPaths);
}

@Refused public abstract class FileOutputFormat<K, V> {
  public static native void setOutputPath(JobConf conf, Path outputDir);
}

@Refused public class TextInputFormat extends FileInputFormat<LongWritable, Text> {}

@Refused public class TextOutputFormat<K, V> extends FileOutputFormat<K, V> {}

package org.apache.hadoop.shaded.com.ctc.wstx.exc;

class WstxParsingException extends RuntimeException {}
