package org.apache.hadoop.mapreduce.lib.partition;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

public class TotalOrderPartitioner<K, V> extends Partitioner<K, V> implements Configurable {
  public static final String DEFAULT_PATH = "_partition.lst", PARTITIONER_PATH = "mapreduce.totalorderpartitioner.path", NATURAL_ORDER = "mapreduce.totalorderpartitioner.naturalorder";
  private Configuration conf;
  private java.util.Comparator<K> order;
  private final ArrayList<K> splitPoints = new ArrayList<>();

  public static void setPartitionFile(Configuration conf, Path file) { conf.set(PARTITIONER_PATH, file.toString()); }
  public static String getPartitionFile(Configuration conf) { return conf.get(PARTITIONER_PATH, DEFAULT_PATH); }
  public Configuration getConf() { return conf; }

  public void setConf(Configuration conf) {
    this.conf = conf;
    // Hadoop looks for this one on the task's own disk.
    if (getPartitionFile(conf).equals(DEFAULT_PATH)) throw Vm.refuse(DEFAULT_PATH);
    try (SequenceFile.Reader in = new SequenceFile.Reader(FileSystem.get(conf), new Path(getPartitionFile(conf)), conf)) {
      Job job = Job.getInstance(conf);
      Class<?> keyClass = job.getMapOutputKeyClass();
      for (Writable key; in.next(key = (Writable) ReflectionUtils.newInstance(keyClass, conf), NullWritable.get()); ) splitPoints.add((K) key);
      if (splitPoints.size() != job.getNumReduceTasks() - 1) throw new IOException("Wrong number of partitions in keyset");
      order = (RawComparator<K>) job.getSortComparator();
      if (!isAscending()) throw new IOException("Split points are out of order");
      // Hadoop then builds a trie of the keys' bytes, whatever the job's comparator says.
      if (conf.getBoolean(NATURAL_ORDER, true) && BinaryComparable.class.isAssignableFrom(keyClass)) {
        order = (a, b) -> ((BinaryComparable) a).compareTo((BinaryComparable) b);
        if (!isAscending()) throw Vm.refuse(NATURAL_ORDER);
      }
    } catch (IOException failure) {
      throw new IllegalArgumentException("Can't read partitions file", failure);
    }
  }

  private boolean isAscending() {
    for (int i = 1; i < splitPoints.size(); i++) if (order.compare(splitPoints.get(i - 1), splitPoints.get(i)) >= 0) return false;
    return true;
  }

  public int getPartition(K key, V value, int numPartitions) { return Math.abs(Collections.binarySearch(splitPoints, key, order) + 1); }
}

public class InputSampler<K, V> {
  public interface Sampler<K, V> {
    K[] getSample(InputFormat<K, V> format, Job job) throws IOException, InterruptedException;
  }

  // Offers each key of a split, until the taker says no more.
  private static <K, V> void read(InputFormat<K, V> format, InputSplit split, Job job, Predicate<K> taker) throws IOException, InterruptedException {
    TaskAttemptContext context = new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
    RecordReader<K, V> reader = format.createRecordReader(split, context);
    reader.initialize(split, context);
    while (reader.nextKeyValue() && taker.test((K) WritableUtils.clone((Writable) reader.getCurrentKey(), job.getConfiguration()))) {}
    reader.close();
  }

  public static class SplitSampler<K, V> implements Sampler<K, V> {
    protected final int numSamples, maxSplitsSampled;
    public SplitSampler(int numSamples) { this(numSamples, Integer.MAX_VALUE); }
    public SplitSampler(int numSamples, int maxSplitsSampled) { this.numSamples = numSamples; this.maxSplitsSampled = maxSplitsSampled; }
    public K[] getSample(InputFormat<K, V> format, Job job) throws IOException, InterruptedException {
      List<InputSplit> splits = format.getSplits(job);
      ArrayList<K> samples = new ArrayList<>();
      int count = Math.min(maxSplitsSampled, splits.size()), each = numSamples / count;
      for (int i = 0; i < count; i++) {
        int wanted = (i + 1) * each;
        InputSampler.<K, V>read(format, splits.get(i), job, key -> samples.add(key) && samples.size() < wanted);
      }
      return (K[]) samples.toArray();
    }
  }

  public static class IntervalSampler<K, V> implements Sampler<K, V> {
    protected final double freq;
    protected final int maxSplitsSampled;
    public IntervalSampler(double freq) { this(freq, Integer.MAX_VALUE); }
    public IntervalSampler(double freq, int maxSplitsSampled) { this.freq = freq; this.maxSplitsSampled = maxSplitsSampled; }
    public K[] getSample(InputFormat<K, V> format, Job job) throws IOException, InterruptedException {
      List<InputSplit> splits = format.getSplits(job);
      ArrayList<K> samples = new ArrayList<>();
      long[] records = {0};
      for (int i = 0; i < Math.min(maxSplitsSampled, splits.size()); i++)
        InputSampler.<K, V>read(format, splits.get(i), job, key -> (double) samples.size() / ++records[0] >= freq || samples.add(key));
      return (K[]) samples.toArray();
    }
  }

  public static class RandomSampler<K, V> implements Sampler<K, V> {
    protected double freq;
    protected final int numSamples, maxSplitsSampled;
    public RandomSampler(double freq, int numSamples) { this(freq, numSamples, Integer.MAX_VALUE); }
    public RandomSampler(double freq, int numSamples, int maxSplitsSampled) { this.freq = freq; this.numSamples = numSamples; this.maxSplitsSampled = maxSplitsSampled; }
    public K[] getSample(InputFormat<K, V> format, Job job) throws IOException, InterruptedException {
      List<InputSplit> splits = format.getSplits(job);
      ArrayList<K> samples = new ArrayList<>();
      Random random = new Random();
      Collections.shuffle(splits, random);
      for (int i = 0; i < splits.size() && (i < maxSplitsSampled || samples.size() < numSamples); i++)
        InputSampler.<K, V>read(format, splits.get(i), job, key -> {
          if (random.nextDouble() > freq) return true;
          if (samples.size() < numSamples) return samples.add(key);
          samples.set(random.nextInt(numSamples), key);
          freq *= (numSamples - 1) / (double) numSamples;
          return true;
        });
      return (K[]) samples.toArray();
    }
  }

  public static <K, V> void writePartitionFile(Job job, Sampler<K, V> sampler) throws IOException, ClassNotFoundException, InterruptedException {
    Configuration conf = job.getConfiguration();
    K[] samples = sampler.getSample((InputFormat) ReflectionUtils.newInstance(job.getInputFormatClass(), conf), job);
    RawComparator<K> order = (RawComparator<K>) job.getSortComparator();
    Arrays.sort(samples, order);
    Path file = new Path(TotalOrderPartitioner.getPartitionFile(conf));
    FileSystem.get(conf).delete(file, false);
    SequenceFile.Writer out = SequenceFile.createWriter(FileSystem.get(conf), conf, file, job.getMapOutputKeyClass(), NullWritable.class);
    float step = samples.length / (float) job.getNumReduceTasks();
    for (int i = 1, last = -1; i < job.getNumReduceTasks(); i++) {
      int next = Math.round(step * i);
      while (last >= next && order.compare(samples[last], samples[next]) == 0) next++;
      out.append(samples[last = next], NullWritable.get());
    }
    out.close();
  }
}
