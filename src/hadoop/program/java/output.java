package org.apache.hadoop.mapreduce.lib.output;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

public enum FileOutputFormatCounter { BYTES_WRITTEN }

public abstract class FileOutputFormat<K, V> extends OutputFormat<K, V> {
  public static final String OUTDIR = "mapreduce.output.fileoutputformat.outputdir";
  public static final String COMPRESS = "mapreduce.output.fileoutputformat.compress";
  public static final String COMPRESS_CODEC = "mapreduce.output.fileoutputformat.compress.codec";
  public static final String COMPRESS_TYPE = "mapreduce.output.fileoutputformat.compress.type";
  protected static final String BASE_OUTPUT_NAME = "mapreduce.output.basename", PART = "part";
  private OutputCommitter committer;

  public static void setOutputPath(Job job, Path outputDir) {
    job.getConfiguration().set(OUTDIR, FileSystem.at(outputDir.scheme, outputDir.authority, job.getConfiguration()).makeQualified(outputDir).toString());
  }
  public static Path getOutputPath(JobContext job) {
    String name = job.getConfiguration().get(OUTDIR);
    return name == null ? null : new Path(name);
  }
  public static void setCompressOutput(Job job, boolean compress) { job.getConfiguration().setBoolean(COMPRESS, compress); }
  public static boolean getCompressOutput(JobContext job) { return job.getConfiguration().getBoolean(COMPRESS, false); }
  public static void setOutputCompressorClass(Job job, Class<? extends CompressionCodec> codecClass) {
    setCompressOutput(job, true);
    job.getConfiguration().setClass(COMPRESS_CODEC, codecClass, CompressionCodec.class);
  }
  public static Class<? extends CompressionCodec> getOutputCompressorClass(JobContext job, Class<? extends CompressionCodec> defaultValue) {
    return (Class) job.getConfiguration().getClass(COMPRESS_CODEC, defaultValue);
  }
  private static CompressionCodec codec(JobContext job) {
    return getCompressOutput(job) ? ReflectionUtils.newInstance(getOutputCompressorClass(job, DefaultCodec.class), job.getConfiguration()) : null;
  }
  protected static String getOutputName(JobContext job) { return job.getConfiguration().get(BASE_OUTPUT_NAME, PART); }
  protected static void setOutputName(JobContext job, String name) { job.getConfiguration().set(BASE_OUTPUT_NAME, name); }
  public static Path getWorkOutputPath(TaskInputOutputContext<?, ?, ?, ?> context) throws IOException, InterruptedException {
    return ((FileOutputCommitter) context.getOutputCommitter()).getWorkPath();
  }
  public static Path getPathForWorkFile(TaskInputOutputContext<?, ?, ?, ?> context, String name, String extension) throws IOException, InterruptedException {
    return new Path(getWorkOutputPath(context), getUniqueFile(context, name, extension));
  }
  public static String getUniqueFile(TaskAttemptContext context, String name, String extension) {
    TaskID task = context.getTaskAttemptID().getTaskID();
    return name + (task.isMap() ? "-m-" : "-r-") + TaskID.padded(task.getId(), 5) + extension;
  }
  public Path getDefaultWorkFile(TaskAttemptContext context, String extension) throws IOException {
    return new Path(((FileOutputCommitter) getOutputCommitter(context)).getWorkPath(), getUniqueFile(context, getOutputName(context), extension));
  }

  public abstract RecordWriter<K, V> getRecordWriter(TaskAttemptContext job) throws IOException, InterruptedException;
  public void checkOutputSpecs(JobContext job) throws org.apache.hadoop.mapred.FileAlreadyExistsException, IOException {
    Path directory = getOutputPath(job);
    if (directory == null) throw new InvalidJobConfException("Output directory not set.");
    if (FileSystem.get(job.getConfiguration()).exists(directory))
      throw new org.apache.hadoop.mapred.FileAlreadyExistsException("Output directory " + directory + " already exists");
  }
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
    if (committer == null) committer = new FileOutputCommitter(getOutputPath(context), context);
    return committer;
  }
}

public class FileOutputCommitter extends OutputCommitter {
  public static final String PENDING_DIR_NAME = "_temporary", SUCCEEDED_FILE_NAME = "_SUCCESS";
  public static final String SUCCESSFUL_JOB_OUTPUT_DIR_MARKER = "mapreduce.fileoutputcommitter.marksuccessfuljobs";
  private final FileSystem fs;
  private final Path output, work;

  public FileOutputCommitter(Path outputPath, TaskAttemptContext context) throws IOException {
    fs = FileSystem.get(context.getConfiguration());
    output = outputPath == null ? null : fs.makeQualified(outputPath);
    work = output == null ? null : new Path(output, "_temporary/0/_temporary/" + context.getTaskAttemptID());
  }
  public Path getOutputPath() { return output; }
  public Path getWorkPath() throws IOException { return work; }
  public void setupJob(JobContext context) throws IOException { if (output != null) fs.mkdirs(new Path(output, "_temporary/0")); }
  public void cleanupJob(JobContext context) throws IOException { if (output != null) fs.delete(new Path(output, PENDING_DIR_NAME), true); }
  public void commitJob(JobContext context) throws IOException {
    cleanupJob(context);
    if (output != null && context.getConfiguration().getBoolean(SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, true)) fs.create(new Path(output, SUCCEEDED_FILE_NAME)).close();
  }
  public void setupTask(TaskAttemptContext context) throws IOException {}
  public boolean needsTaskCommit(TaskAttemptContext context) throws IOException { return work != null && fs.exists(work); }
  public void abortTask(TaskAttemptContext context) throws IOException { if (work != null) fs.delete(work, true); }
  public void commitTask(TaskAttemptContext context) throws IOException { if (needsTaskCommit(context)) merge(work, output); }
  private void merge(Path from, Path to) throws IOException {
    for (FileStatus entry : fs.listStatus(from)) {
      Path target = new Path(to, new Path(null, null, entry.getPath().getName()));
      if (entry.isDirectory() && fs.isDirectory(target)) {
        merge(entry.getPath(), target);
      } else {
        fs.delete(target, true);
        fs.rename(entry.getPath(), target);
      }
    }
  }
}

public class TextOutputFormat<K, V> extends FileOutputFormat<K, V> {
  public static String SEPARATOR = "mapreduce.output.textoutputformat.separator";
  public static String SEPERATOR = SEPARATOR;

  protected static class LineRecordWriter<K, V> extends RecordWriter<K, V> {
    protected DataOutputStream out;
    private final Text separator;

    public LineRecordWriter(DataOutputStream out) { this(out, "\t"); }
    public LineRecordWriter(DataOutputStream out, String keyValueSeparator) { this.out = out; separator = new Text(keyValueSeparator); }
    private void print(Object item) throws IOException {
      Text text = item instanceof Text ? (Text) item : new Text(item.toString());
      out.write(text.getBytes(), 0, text.getLength());
    }
    public void write(K key, V value) throws IOException {
      boolean hasKey = key != null && !(key instanceof NullWritable), hasValue = value != null && !(value instanceof NullWritable);
      if (hasKey) print(key);
      if (hasKey && hasValue) print(separator);
      if (hasValue) print(value);
      if (hasKey || hasValue) out.write('\n');
    }
    public void close(TaskAttemptContext context) throws IOException { out.close(); }
  }

  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext job) throws IOException, InterruptedException {
    CompressionCodec codec = codec(job);
    DataOutputStream out = FileSystem.get(job.getConfiguration()).create(getDefaultWorkFile(job, codec == null ? "" : codec.getDefaultExtension()), false);
    if (codec != null) out = new DataOutputStream(codec.createOutputStream(out));
    return new LineRecordWriter<K, V>(out, job.getConfiguration().get(SEPARATOR, "\t"));
  }
}

public class SequenceFileOutputFormat<K, V> extends FileOutputFormat<K, V> {
  public static SequenceFile.CompressionType getOutputCompressionType(JobContext job) { return SequenceFile.CompressionType.valueOf(job.getConfiguration().get(COMPRESS_TYPE, "RECORD")); }
  public static void setOutputCompressionType(Job job, SequenceFile.CompressionType style) {
    setCompressOutput(job, true);
    job.getConfiguration().set(COMPRESS_TYPE, style.toString());
  }
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    CompressionCodec codec = codec(context);
    SequenceFile.Writer out = SequenceFile.createWriter(FileSystem.get(conf), conf, getDefaultWorkFile(context, ""), context.getOutputKeyClass(),
        context.getOutputValueClass(), codec == null ? SequenceFile.CompressionType.NONE : getOutputCompressionType(context), codec);
    return new RecordWriter<K, V>() {
      public void write(K key, V value) throws IOException { out.append((Object) key, (Object) value); }
      public void close(TaskAttemptContext context) throws IOException { out.close(); }
    };
  }
}

public class NullOutputFormat<K, V> extends OutputFormat<K, V> {
  public void checkOutputSpecs(JobContext context) {}
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext context) {
    return new RecordWriter<K, V>() {
      public void write(K key, V value) {}
      public void close(TaskAttemptContext context) {}
    };
  }
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
    try {
      return new FileOutputCommitter(null, context);
    } catch (IOException failure) {
      throw new RuntimeException(failure);
    }
  }
}

public class LazyOutputFormat<K, V> extends OutputFormat<K, V> {
  public static String OUTPUT_FORMAT = "mapreduce.output.lazyoutputformat.outputformat";
  protected OutputFormat<K, V> baseOut;

  public static void setOutputFormatClass(Job job, Class<? extends OutputFormat> theClass) {
    job.setOutputFormatClass(LazyOutputFormat.class);
    job.getConfiguration().setClass(OUTPUT_FORMAT, theClass, OutputFormat.class);
  }
  private OutputFormat<K, V> base(JobContext context) {
    Configuration conf = context.getConfiguration();
    if (baseOut == null) baseOut = (OutputFormat<K, V>) ReflectionUtils.newInstance(conf.getClass(OUTPUT_FORMAT, null), conf);
    return baseOut;
  }
  public void checkOutputSpecs(JobContext context) throws IOException, InterruptedException { base(context).checkOutputSpecs(context); }
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException, InterruptedException { return base(context).getOutputCommitter(context); }
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext task) throws IOException, InterruptedException {
    OutputFormat<K, V> format = base(task);
    return new RecordWriter<K, V>() {
      private RecordWriter<K, V> real;
      public void write(K key, V value) throws IOException, InterruptedException {
        if (real == null) real = format.getRecordWriter(task);
        real.write(key, value);
      }
      public void close(TaskAttemptContext context) throws IOException, InterruptedException { if (real != null) real.close(context); }
    };
  }
}

public class MultipleOutputs<KEYOUT, VALUEOUT> {
  private static final String NAMES = "mapreduce.multipleoutputs", NAMED = NAMES + ".namedOutput.", COUNTS = NAMES + ".counters";
  private final TaskInputOutputContext<?, ?, KEYOUT, VALUEOUT> context;
  private final Map<String, RecordWriter> writers = new HashMap<>();
  private final List<String> names;

  public MultipleOutputs(TaskInputOutputContext<?, ?, KEYOUT, VALUEOUT> context) {
    this.context = context;
    names = names(context);
  }
  private static List<String> names(JobContext job) { return Arrays.asList(job.getConfiguration().get(NAMES, "").trim().split(" ")); }
  private static void checkName(String name) {
    if (name == null || name.isEmpty()) throw new IllegalArgumentException("Name cannot be NULL or emtpy");
    for (char c : name.toCharArray())
      if (c > 'z' || !Character.isLetterOrDigit(c)) throw new IllegalArgumentException("Name cannot be have a '" + c + "' char");
    checkPath(name);
  }
  private static void checkPath(String path) { if (path.equals("part")) throw new IllegalArgumentException("output name cannot be 'part'"); }
  public static void addNamedOutput(Job job, String namedOutput, Class<? extends OutputFormat> outputFormatClass, Class<?> keyClass, Class<?> valueClass) {
    checkName(namedOutput);
    if (names(job).contains(namedOutput)) throw new IllegalArgumentException("Named output '" + namedOutput + "' already alreadyDefined");
    Configuration conf = job.getConfiguration();
    conf.set(NAMES, conf.get(NAMES, "") + " " + namedOutput);
    conf.set(NAMED + namedOutput + ".format", outputFormatClass.getName());
    conf.set(NAMED + namedOutput + ".key", keyClass.getName());
    conf.set(NAMED + namedOutput + ".value", valueClass.getName());
  }
  public static void setCountersEnabled(Job job, boolean enabled) { job.getConfiguration().setBoolean(COUNTS, enabled); }
  public static boolean getCountersEnabled(JobContext job) { return job.getConfiguration().getBoolean(COUNTS, false); }

  public <K, V> void write(String namedOutput, K key, V value) throws IOException, InterruptedException { write(namedOutput, key, value, namedOutput); }
  public <K, V> void write(String namedOutput, K key, V value, String baseOutputPath) throws IOException, InterruptedException {
    checkName(namedOutput);
    if (!names.contains(namedOutput)) throw new IllegalArgumentException("Named output '" + namedOutput + "' not defined");
    writer(namedOutput, baseOutputPath).write(key, value);
  }
  public void write(KEYOUT key, VALUEOUT value, String baseOutputPath) throws IOException, InterruptedException { writer(null, baseOutputPath).write(key, value); }
  private RecordWriter writer(String namedOutput, String path) throws IOException, InterruptedException {
    checkPath(path);
    RecordWriter writer = writers.get(path);
    if (writer == null) {
      Configuration conf = new Configuration(context.getConfiguration());
      if (namedOutput != null) {
        conf.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, conf.get(NAMED + namedOutput + ".format"));
        conf.set(MRJobConfig.OUTPUT_KEY_CLASS, conf.get(NAMED + namedOutput + ".key"));
        conf.set(MRJobConfig.OUTPUT_VALUE_CLASS, conf.get(NAMED + namedOutput + ".value"));
      }
      TaskAttemptContext task = new TaskAttemptContextImpl(conf, context.getTaskAttemptID());
      FileOutputFormat.setOutputName(task, path);
      Class<?> format = conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
      writers.put(path, writer = ((OutputFormat) ReflectionUtils.newInstance(format, conf)).getRecordWriter(task));
    }
    return writer;
  }
  public void close() throws IOException, InterruptedException { for (RecordWriter writer : writers.values()) writer.close(context); }
}
