package org.apache.hadoop.mapreduce.lib.input;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

public enum FileInputFormatCounter { BYTES_READ }

public class InvalidInputException extends IOException {
  private InvalidInputException(String message, IOException first) { super(message, first); }
}

@Lacks("getLocationInfo") public class FileSplit extends InputSplit implements Writable {
  private Path file;
  private long start, length;
  private String[] hosts;

  public FileSplit() {}
  public FileSplit(Path file, long start, long length, String[] hosts) {
    this.file = file;
    this.start = start;
    this.length = length;
    this.hosts = hosts;
  }
  public FileSplit(Path file, long start, long length, String[] hosts, String[] inMemoryHosts) { this(file, start, length, hosts); }
  public Path getPath() { return file; }
  public long getStart() { return start; }
  public long getLength() { return length; }
  public String[] getLocations() throws IOException { return hosts == null ? new String[0] : hosts; }
  public String toString() { return file + ":" + start + "+" + length; }
  public void write(DataOutput out) throws IOException {
    Text.writeString(out, file.toString());
    out.writeLong(start);
    out.writeLong(length);
  }
  public void readFields(DataInput in) throws IOException {
    file = new Path(Text.readString(in));
    start = in.readLong();
    length = in.readLong();
    hosts = null;
  }
}

public class CombineFileSplit extends InputSplit implements Writable {
  private Path[] paths;
  private long[] starts, lengths;
  private String[] locations;

  public CombineFileSplit() {}
  public CombineFileSplit(Path[] files, long[] lengths) { this(files, new long[files.length], lengths, new String[0]); }
  public CombineFileSplit(Path[] files, long[] starts, long[] lengths, String[] locations) {
    paths = files;
    this.starts = starts;
    this.lengths = lengths;
    this.locations = locations;
  }
  // The chunks of any split. One of the program's own kind has none.
  private static CombineFileSplit of(InputSplit split) {
    if (split instanceof CombineFileSplit) return (CombineFileSplit) split;
    FileSplit one = split instanceof FileSplit ? (FileSplit) split : null;
    if (one == null || one.file == null) return new CombineFileSplit(new Path[0], new long[0]);
    return new CombineFileSplit(new Path[] {one.file}, new long[] {one.start}, new long[] {one.length}, one.hosts);
  }
  private FileSplit chunk(int i) { return new FileSplit(paths[i], starts[i], lengths[i], locations); }
  public long getLength() {
    long sum = 0;
    for (long length : lengths) sum += length;
    return sum;
  }
  public long getLength(int i) { return lengths[i]; }
  public long[] getLengths() { return lengths; }
  public long getOffset(int i) { return starts[i]; }
  public long[] getStartOffsets() { return starts; }
  public int getNumPaths() { return paths.length; }
  public Path getPath(int i) { return paths[i]; }
  public Path[] getPaths() { return paths; }
  public String[] getLocations() throws IOException { return locations; }
  public void write(DataOutput out) throws IOException {
    out.writeInt(paths.length);
    for (int i = 0; i < paths.length; i++) chunk(i).write(out);
  }
  public void readFields(DataInput in) throws IOException {
    paths = new Path[in.readInt()];
    starts = new long[paths.length];
    lengths = new long[paths.length];
    for (int i = 0; i < paths.length; i++) {
      paths[i] = new Path(Text.readString(in));
      starts[i] = in.readLong();
      lengths[i] = in.readLong();
    }
  }
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < paths.length; i++) text.append(i == 0 ? "Paths:" : ",").append(paths[i].path + ":" + starts[i] + "+" + lengths[i]);
    if (locations != null) text.append(" Locations:" + (locations.length == 0 ? "" : String.join(":", locations) + ":") + "; ");
    return text.toString();
  }
}

public abstract class FileInputFormat<K, V> extends InputFormat<K, V> {
  public static final String INPUT_DIR = "mapreduce.input.fileinputformat.inputdir";
  public static final String SPLIT_MAXSIZE = "mapreduce.input.fileinputformat.split.maxsize";
  public static final String SPLIT_MINSIZE = "mapreduce.input.fileinputformat.split.minsize";
  public static final String PATHFILTER_CLASS = "mapreduce.input.pathFilter.class";
  public static final String NUM_INPUT_FILES = "mapreduce.input.fileinputformat.numinputfiles";
  public static final String INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS = "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs";
  public static final String INPUT_DIR_RECURSIVE = "mapreduce.input.fileinputformat.input.dir.recursive";

  public static void setInputDirRecursive(Job job, boolean recursive) { job.getConfiguration().setBoolean(INPUT_DIR_RECURSIVE, recursive); }
  public static boolean getInputDirRecursive(JobContext job) { return job.getConfiguration().getBoolean(INPUT_DIR_RECURSIVE, false); }
  public static void setMinInputSplitSize(Job job, long size) { job.getConfiguration().setLong(SPLIT_MINSIZE, size); }
  public static void setMaxInputSplitSize(Job job, long size) { job.getConfiguration().setLong(SPLIT_MAXSIZE, size); }
  public static long getMinSplitSize(JobContext job) { return job.getConfiguration().getLong(SPLIT_MINSIZE, 1); }
  public static long getMaxSplitSize(JobContext job) { return job.getConfiguration().getLong(SPLIT_MAXSIZE, Long.MAX_VALUE); }
  public static void setInputPathFilter(Job job, Class<? extends PathFilter> filter) { job.getConfiguration().setClass(PATHFILTER_CLASS, filter, PathFilter.class); }
  public static PathFilter getInputPathFilter(JobContext job) {
    Class<?> filter = job.getConfiguration().getClass(PATHFILTER_CLASS, null);
    return filter == null ? null : (PathFilter) ReflectionUtils.newInstance(filter, job.getConfiguration());
  }

  public static void addInputPath(Job job, Path path) throws IOException {
    Configuration conf = job.getConfiguration();
    String earlier = conf.get(INPUT_DIR), escaped = path.getFileSystem(conf).makeQualified(path).toString().replace("\\", "\\\\").replace(",", "\\,");
    conf.set(INPUT_DIR, earlier == null ? escaped : earlier + "," + escaped);
  }
  public static void addInputPaths(Job job, String commaSeparatedPaths) throws IOException {
    int start = 0, braces = 0;
    for (int at = 0; at < commaSeparatedPaths.length(); at++) {
      char c = commaSeparatedPaths.charAt(at);
      braces += c == '{' ? 1 : c == '}' ? -1 : 0;
      if (c != ',' || braces > 0) continue;
      addInputPath(job, new Path(commaSeparatedPaths.substring(start, at)));
      start = at + 1;
    }
    addInputPath(job, new Path(commaSeparatedPaths.substring(start)));
  }
  public static void setInputPaths(Job job, String commaSeparatedPaths) throws IOException {
    job.getConfiguration().unset(INPUT_DIR);
    addInputPaths(job, commaSeparatedPaths);
  }
  public static void setInputPaths(Job job, Path... inputPaths) throws IOException {
    job.getConfiguration().unset(INPUT_DIR);
    addInputPath(job, inputPaths[0]);
    for (int i = 1; i < inputPaths.length; i++) addInputPath(job, inputPaths[i]);
  }
  public static Path[] getInputPaths(JobContext context) {
    String[] names = org.apache.hadoop.util.StringUtils.split(context.getConfiguration().get(INPUT_DIR, ""));
    Path[] paths = new Path[names.length];
    for (int i = 0; i < names.length; i++) paths[i] = new Path(names[i].replace("\\,", ",").replace("\\\\", "\\"));
    return paths;
  }

  protected long getFormatMinSplitSize() { return 1; }
  protected long computeSplitSize(long blockSize, long minSize, long maxSize) { return usualSplitSize(blockSize, minSize, maxSize); }
  private static long usualSplitSize(long blockSize, long minSize, long maxSize) { return Math.max(minSize, Math.min(maxSize, blockSize)); }
  protected boolean isSplitable(JobContext context, Path filename) { return true; }
  private static boolean hasSplittableCodec(Path file) {
    CompressionCodec codec = new CompressionCodecFactory(null).getCodec(file);
    return codec == null || codec instanceof SplittableCompressionCodec;
  }
  protected FileSplit makeSplit(Path file, long start, long length, String[] hosts) { return new FileSplit(file, start, length, hosts); }
  protected FileSplit makeSplit(Path file, long start, long length, String[] hosts, String[] inMemoryHosts) { return new FileSplit(file, start, length, hosts); }

  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    Path[] inputs = getInputPaths(job);
    if (inputs.length == 0) throw new IOException("No input paths specified in job");
    PathFilter own = getInputPathFilter(job);
    PathFilter filter = path -> !path.getName().startsWith("_") && !path.getName().startsWith(".") && (own == null || own.accept(path));
    List<FileStatus> files = new ArrayList<>();
    for (Path input : inputs) {
      FileSystem fs = input.getFileSystem(job.getConfiguration());
      FileStatus[] matches = fs.globStatus(input, filter);
      if (matches == null || matches.length == 0) {
        String problem = matches == null ? "Input path does not exist: " + input : "Input Pattern " + input + " matches 0 files";
        throw new InvalidInputException(problem, new IOException(problem));
      }
      for (FileStatus match : matches) {
        if (match.isFile()) files.add(match);
        else addDirectory(files, fs, match.getPath(), filter, getInputDirRecursive(job));
      }
    }
    return files;
  }
  private static void addDirectory(List<FileStatus> files, FileSystem fs, Path directory, PathFilter filter, boolean recursive) throws IOException {
    for (FileStatus entry : fs.listStatus(directory, filter)) {
      if (recursive && entry.isDirectory()) addDirectory(files, fs, entry.getPath(), filter, true);
      else files.add(entry);
    }
  }

  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = new Configuration(job.getConfiguration());
    long least = Math.max(getFormatMinSplitSize(), getMinSplitSize(job)), most = getMaxSplitSize(job);
    long size = computeSplitSize(Engine.blockSize(), least, most);
    if (size < 1) throw Vm.refuse("computeSplitSize() = " + size);
    boolean isUsual = size == usualSplitSize(Engine.blockSize(), least, most);
    conf.setLong(SPLIT_MINSIZE, isUsual ? least : size);
    conf.setLong(SPLIT_MAXSIZE, isUsual ? most : size);
    return cut("TextInputFormat", job, conf);
  }
  // The engine cuts the files as this format of Hadoop's does.
  private List<InputSplit> cut(String format, JobContext job, Configuration conf) throws IOException {
    List<FileStatus> files = listStatus(job);
    String[] names = new String[files.size()];
    boolean[] splittable = new boolean[names.length];
    boolean byLines = format.equals("NLineInputFormat"), combines = format.equals("CombineTextInputFormat");
    for (int i = 0; i < names.length; i++) {
      names[i] = files.get(i).getPath().absolute();
      splittable[i] = !byLines && (combines || files.get(i).getLen() > 0) && isSplitable(job, files.get(i).getPath());
    }
    List<InputSplit> splits = new ArrayList<>();
    // Each split is its hosts, its number of chunks, and for each chunk a file, a start and a length.
    long[] cuts = Engine.getSplits(format, getClass(), conf.dump(), names, splittable);
    for (int at = 0; at < cuts.length; ) {
      String[] hosts = Engine.hostNames((int) cuts[at++]);
      Path[] paths = new Path[(int) cuts[at++]];
      long[] starts = new long[paths.length], lengths = new long[paths.length];
      for (int i = 0; i < paths.length; i++) {
        paths[i] = files.get((int) cuts[at++]).getPath();
        starts[i] = cuts[at++];
        lengths[i] = cuts[at++];
      }
      splits.add(combines ? new CombineFileSplit(paths, starts, lengths, hosts) : makeSplit(paths[0], starts[0], lengths[0], hosts, new String[0]));
    }
    if (!byLines && !combines) job.getConfiguration().setLong(NUM_INPUT_FILES, names.length);
    return splits;
  }
}

public class TextInputFormat extends FileInputFormat<LongWritable, Text> {
  public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext context) {
    String delimiter = context.getConfiguration().get("textinputformat.record.delimiter");
    return new LineRecordReader(delimiter == null ? null : new Text(delimiter).copyBytes());
  }
  protected boolean isSplitable(JobContext context, Path file) { return hasSplittableCodec(file); }
}

public class KeyValueTextInputFormat extends FileInputFormat<Text, Text> {
  public RecordReader<Text, Text> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException {
    return new KeyValueLineRecordReader(context.getConfiguration());
  }
  protected boolean isSplitable(JobContext context, Path file) { return hasSplittableCodec(file); }
}

public class NLineInputFormat extends FileInputFormat<LongWritable, Text> {
  public static final String LINES_PER_MAP = "mapreduce.input.lineinputformat.linespermap";
  public static void setNumLinesPerSplit(Job job, int numLines) { job.getConfiguration().setInt(LINES_PER_MAP, numLines); }
  public static int getNumLinesPerSplit(JobContext job) { return job.getConfiguration().getInt(LINES_PER_MAP, 1); }
  public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException { return new LineRecordReader(); }
  public List<InputSplit> getSplits(JobContext job) throws IOException { return cut("NLineInputFormat", job, job.getConfiguration()); }
}

@Lacks("") public class LineRecordReader extends RecordReader<LongWritable, Text> {
  public static final String MAX_LINE_LENGTH = "mapreduce.input.linerecordreader.line.maxlength";
  private final byte[] delimiter;
  private Object reader;
  private LongWritable key;
  private Text value;

  public LineRecordReader() { this(null); }
  public LineRecordReader(byte[] recordDelimiter) { delimiter = recordDelimiter; }
  private static Object open(InputSplit genericSplit, TaskAttemptContext context, byte[] delimiter, String separator) {
    FileSplit split = (FileSplit) genericSplit;
    Configuration conf = context.getConfiguration();
    return Engine.openReader(split.getPath().absolute(), split.getStart(), split.getLength(), delimiter, separator, conf.get(MAX_LINE_LENGTH), conf.get("io.file.buffer.size"));
  }
  public void initialize(InputSplit split, TaskAttemptContext context) throws IOException { reader = open(split, context, delimiter, null); }
  public boolean nextKeyValue() throws IOException {
    if (key == null) {
      key = new LongWritable();
      value = new Text();
    }
    if (Engine.nextRecord(reader, key, value)) return true;
    key = null;
    value = null;
    return false;
  }
  public LongWritable getCurrentKey() { return key; }
  public Text getCurrentValue() { return value; }
  public float getProgress() throws IOException { return reader == null ? 0 : Engine.progress(reader); }
  public void close() throws IOException {}
}

public class KeyValueLineRecordReader extends RecordReader<Text, Text> {
  public static final String KEY_VALUE_SEPARATOR = "mapreduce.input.keyvaluelinerecordreader.key.value.separator";
  public static final String KEY_VALUE_SEPERATOR = KEY_VALUE_SEPARATOR;
  private final String separator;
  private Object reader;
  private Text key, value;

  public KeyValueLineRecordReader(Configuration conf) throws IOException { separator = "" + conf.get(KEY_VALUE_SEPARATOR, "\t").charAt(0); }
  public void initialize(InputSplit split, TaskAttemptContext context) throws IOException { reader = LineRecordReader.open(split, context, null, separator); }
  public boolean nextKeyValue() throws IOException {
    if (key == null) {
      key = new Text();
      value = new Text();
    }
    return Engine.nextRecord(reader, key, value);
  }
  public Text getCurrentKey() { return key; }
  public Text getCurrentValue() { return value; }
  public float getProgress() throws IOException { return reader == null ? 0 : Engine.progress(reader); }
  public void close() throws IOException {}
}

public abstract class CombineFileInputFormat<K, V> extends FileInputFormat<K, V> {
  public static final String SPLIT_MINSIZE_PERNODE = "mapreduce.input.fileinputformat.split.minsize.per.node";
  public static final String SPLIT_MINSIZE_PERRACK = "mapreduce.input.fileinputformat.split.minsize.per.rack";
  private long maxSplitSize, minSplitSizeNode, minSplitSizeRack;

  protected void setMaxSplitSize(long size) { maxSplitSize = size; }
  protected void setMinSplitSizeNode(long size) { minSplitSizeNode = size; }
  protected void setMinSplitSizeRack(long size) { minSplitSizeRack = size; }
  protected boolean isSplitable(JobContext context, Path file) { return hasSplittableCodec(file); }
  public abstract RecordReader<K, V> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException;
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = new Configuration(job.getConfiguration());
    if (maxSplitSize != 0) conf.setLong(SPLIT_MAXSIZE, maxSplitSize);
    if (minSplitSizeNode != 0) conf.setLong(SPLIT_MINSIZE_PERNODE, minSplitSizeNode);
    if (minSplitSizeRack != 0) conf.setLong(SPLIT_MINSIZE_PERRACK, minSplitSizeRack);
    return cut("CombineTextInputFormat", job, conf);
  }
}

public class CombineFileRecordReader<K, V> extends RecordReader<K, V> {
  protected CombineFileSplit split;
  protected TaskAttemptContext context;
  protected int idx;
  protected long progress;
  protected RecordReader<K, V> curReader;
  private final Class<?> readerClass;

  public CombineFileRecordReader(CombineFileSplit split, TaskAttemptContext context, Class<? extends RecordReader<K, V>> rrClass) throws IOException {
    this.split = split;
    this.context = context;
    readerClass = rrClass;
    initNextRecordReader();
  }
  protected boolean initNextRecordReader() throws IOException {
    if (curReader != null) {
      curReader.close();
      curReader = null;
      progress += split.getLength(idx - 1);
    }
    if (idx == split.getNumPaths()) return false;
    try {
      Configuration conf = context.getConfiguration();
      conf.set(MRJobConfig.MAP_INPUT_FILE, split.getPath(idx).toString());
      conf.setLong(MRJobConfig.MAP_INPUT_START, split.getOffset(idx));
      conf.setLong(MRJobConfig.MAP_INPUT_PATH, split.getLength(idx));
      curReader = (RecordReader<K, V>) Engine.newChunkReader(readerClass, split, context, Integer.valueOf(idx));
      // The framework initializes the first reader.
      if (idx > 0) curReader.initialize(split, context);
    } catch (Exception failure) {
      throw new RuntimeException(failure);
    }
    idx++;
    return true;
  }
  public void initialize(InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException {
    this.split = (CombineFileSplit) split;
    this.context = context;
    if (curReader != null) curReader.initialize(split, context);
  }
  public boolean nextKeyValue() throws IOException, InterruptedException {
    while (curReader == null || !curReader.nextKeyValue())
      if (!initNextRecordReader()) return false;
    return true;
  }
  public K getCurrentKey() throws IOException, InterruptedException { return curReader.getCurrentKey(); }
  public V getCurrentValue() throws IOException, InterruptedException { return curReader.getCurrentValue(); }
  public float getProgress() throws IOException, InterruptedException {
    long within = curReader == null ? 0 : (long) (curReader.getProgress() * split.getLength(idx - 1));
    return Math.min(1f, (progress + within) / (float) split.getLength());
  }
  public void close() throws IOException {
    if (curReader != null) curReader.close();
    curReader = null;
  }
}

public abstract class CombineFileRecordReaderWrapper<K, V> extends RecordReader<K, V> {
  private final FileSplit chunk;
  private final RecordReader<K, V> delegate;

  protected CombineFileRecordReaderWrapper(FileInputFormat<K, V> inputFormat, CombineFileSplit split, TaskAttemptContext context, Integer idx) throws IOException, InterruptedException {
    chunk = split.chunk(idx);
    delegate = inputFormat.createRecordReader(chunk, context);
  }
  public void initialize(InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException { delegate.initialize(chunk, context); }
  public boolean nextKeyValue() throws IOException, InterruptedException { return delegate.nextKeyValue(); }
  public K getCurrentKey() throws IOException, InterruptedException { return delegate.getCurrentKey(); }
  public V getCurrentValue() throws IOException, InterruptedException { return delegate.getCurrentValue(); }
  public float getProgress() throws IOException, InterruptedException { return delegate.getProgress(); }
  public void close() throws IOException { delegate.close(); }
}

public class CombineTextInputFormat extends CombineFileInputFormat<LongWritable, Text> {
  public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException {
    return new CombineFileRecordReader<LongWritable, Text>((CombineFileSplit) split, context, TextRecordReaderWrapper.class);
  }
  private static class TextRecordReaderWrapper extends CombineFileRecordReaderWrapper<LongWritable, Text> {
    TextRecordReaderWrapper(CombineFileSplit split, TaskAttemptContext context, Integer idx) throws IOException, InterruptedException { super(new TextInputFormat(), split, context, idx); }
  }
}

public class SequenceFileInputFormat<K, V> extends FileInputFormat<K, V> {
  public RecordReader<K, V> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException { return new SequenceFileRecordReader<K, V>(); }
  protected long getFormatMinSplitSize() { return SequenceFile.SYNC_INTERVAL; }
  // A directory is taken for a MapFile.
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    List<FileStatus> files = super.listStatus(job);
    for (int i = 0; i < files.size(); i++)
      if (files.get(i).isDirectory()) files.set(i, FileSystem.get(job.getConfiguration()).getFileStatus(new Path(files.get(i).getPath(), "data")));
    return files;
  }
}

public class SequenceFileRecordReader<K, V> extends RecordReader<K, V> {
  private SequenceFile.Reader in;
  private long start, end;
  private boolean more = true;
  private Object key, value;

  public void initialize(InputSplit genericSplit, TaskAttemptContext context) throws IOException, InterruptedException {
    FileSplit split = (FileSplit) genericSplit;
    in = new SequenceFile.Reader(FileSystem.get(context.getConfiguration()), split.getPath(), context.getConfiguration());
    end = split.getStart() + split.getLength();
    if (split.getStart() > in.getPosition()) in.sync(split.getStart());
    start = in.getPosition();
    more = start < end;
  }
  public boolean nextKeyValue() throws IOException, InterruptedException {
    if (!more) return false;
    long position = in.getPosition();
    key = in.next(key);
    more = key != null && !(position >= end && in.syncSeen());
    if (!more) key = null;
    value = more ? in.getCurrentValue(value) : null;
    return more;
  }
  public K getCurrentKey() { return (K) key; }
  public V getCurrentValue() { return (V) value; }
  public float getProgress() throws IOException { return end == start ? 0 : Math.min(1f, (in.getPosition() - start) / (float) (end - start)); }
  public void close() throws IOException { in.close(); }
}

public class SequenceFileAsTextInputFormat extends SequenceFileInputFormat<Text, Text> {
  public RecordReader<Text, Text> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException {
    return new SequenceFileRecordReader<Text, Text>() {
      private final Text keyText = new Text(), valueText = new Text();
      public boolean nextKeyValue() throws IOException, InterruptedException {
        if (!super.nextKeyValue()) return false;
        keyText.set(key.toString());
        valueText.set(value.toString());
        return true;
      }
      public Text getCurrentKey() { return keyText; }
      public Text getCurrentValue() { return valueText; }
    };
  }
}

public class FixedLengthInputFormat extends FileInputFormat<LongWritable, BytesWritable> {
  public static final String FIXED_RECORD_LENGTH = "fixedlengthinputformat.record.length";
  public static void setRecordLength(Configuration conf, int recordLength) { conf.setInt(FIXED_RECORD_LENGTH, recordLength); }
  public static int getRecordLength(Configuration conf) { return conf.getInt(FIXED_RECORD_LENGTH, 0); }
  protected boolean isSplitable(JobContext context, Path file) { return Engine.codecName(file.getName()) == null; }
  public RecordReader<LongWritable, BytesWritable> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException {
    int length = getRecordLength(context.getConfiguration());
    if (length <= 0) throw new IOException("Fixed record length " + length + " is invalid.  It should be set to a value greater than zero");
    return new FixedLengthRecordReader(length);
  }
}

// A record belongs to the split in which it begins.
public class FixedLengthRecordReader extends RecordReader<LongWritable, BytesWritable> {
  private final int length;
  private final LongWritable key = new LongWritable();
  private final BytesWritable value;
  private FSDataInputStream in;
  private long start, pos, end;

  public FixedLengthRecordReader(int recordLength) { length = recordLength; value = new BytesWritable(new byte[length]); }
  public void initialize(InputSplit genericSplit, TaskAttemptContext context) throws IOException {
    FileSplit split = (FileSplit) genericSplit;
    if (Engine.codecName(split.getPath().getName()) != null) throw Vm.refuse("FixedLengthRecordReader(" + split.getPath().getName() + ")");
    start = split.getStart();
    end = start + split.getLength();
    pos = (start + length - 1) / length * length;
    in = FileSystem.get(context.getConfiguration()).open(split.getPath());
    in.seek(start);
    in.skip(pos - start);
  }
  public boolean nextKeyValue() throws IOException {
    value.setSize(length);
    if (pos >= end) return false;
    key.set(pos);
    if (in.available() < length) throw new IOException("Partial record(length = " + in.available() + ") found at the end of split.");
    in.readFully(value.getBytes(), 0, length);
    pos += length;
    return true;
  }
  public LongWritable getCurrentKey() { return key; }
  public BytesWritable getCurrentValue() { return value; }
  public float getProgress() throws IOException { return start == end ? 0 : Math.min(1f, (pos - start) / (float) (end - start)); }
  public void close() throws IOException {}
}

public class MultipleInputs {
  public static final String DIR_FORMATS = "mapreduce.input.multipleinputs.dir.formats";
  public static final String DIR_MAPPERS = "mapreduce.input.multipleinputs.dir.mappers";

  public static void addInputPath(Job job, Path path, Class<? extends InputFormat> inputFormatClass) {
    append(job, DIR_FORMATS, path, inputFormatClass);
    job.setInputFormatClass(DelegatingInputFormat.class);
  }
  public static void addInputPath(Job job, Path path, Class<? extends InputFormat> inputFormatClass, Class<? extends Mapper> mapperClass) {
    addInputPath(job, path, inputFormatClass);
    append(job, DIR_MAPPERS, path, mapperClass);
    job.setMapperClass(DelegatingMapper.class);
  }
  private static void append(Job job, String key, Path path, Class<?> cls) {
    String earlier = job.getConfiguration().get(key);
    job.getConfiguration().set(key, (earlier == null ? "" : earlier + ",") + path + ";" + cls.getName());
  }
  private static Map<Path, String> classes(JobContext job, String key) {
    Map<Path, String> classes = new HashMap<>();
    for (String entry : job.getConfiguration().getStringCollection(key)) classes.put(new Path(entry.split(";")[0]), entry.split(";")[1]);
    return classes;
  }
}

class TaggedInputSplit extends InputSplit implements Writable {
  InputSplit split;
  String format, mapper;

  public long getLength() throws IOException, InterruptedException { return split.getLength(); }
  public String[] getLocations() throws IOException, InterruptedException { return split.getLocations(); }
  public String toString() { return split.toString(); }
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeStringArray(out, new String[] {split.getClass().getName(), format, mapper});
    ((Writable) split).write(out);
  }
  public void readFields(DataInput in) throws IOException {
    String[] classes = WritableUtils.readStringArray(in);
    split = (InputSplit) Tasks.make(classes[0]);
    format = classes[1];
    mapper = classes[2];
    ((Writable) split).readFields(in);
  }
}

public class DelegatingInputFormat<K, V> extends InputFormat<K, V> {
  // Hadoop goes through the classes by their identity hashes, so any order of them is one that it can give.
  public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
    Map<Path, String> mappers = MultipleInputs.classes(job, MultipleInputs.DIR_MAPPERS);
    Map<List<String>, List<Path>> inputs = new LinkedHashMap<>();
    for (Map.Entry<Path, String> input : MultipleInputs.classes(job, MultipleInputs.DIR_FORMATS).entrySet()) {
      String mapper = mappers.getOrDefault(input.getKey(), job.getConfiguration().get(MRJobConfig.MAP_CLASS_ATTR, Mapper.class.getName()));
      List<String> classes = Arrays.asList(input.getValue(), mapper);
      if (!inputs.containsKey(classes)) inputs.put(classes, new ArrayList<Path>());
      inputs.get(classes).add(input.getKey());
    }
    Job copy = Job.getInstance(job.getConfiguration());
    List<InputSplit> splits = new ArrayList<>();
    for (List<String> classes : inputs.keySet()) {
      InputFormat<?, ?> format = (InputFormat) ReflectionUtils.newInstance(ReflectionUtils.load(classes.get(0)), job.getConfiguration());
      FileInputFormat.setInputPaths(copy, inputs.get(classes).toArray(new Path[0]));
      for (InputSplit split : format.getSplits(copy)) {
        TaggedInputSplit tagged = new TaggedInputSplit();
        tagged.split = split;
        tagged.format = classes.get(0);
        tagged.mapper = classes.get(1);
        splits.add(tagged);
      }
    }
    return splits;
  }
  public RecordReader<K, V> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException {
    TaggedInputSplit tagged = (TaggedInputSplit) split;
    RecordReader<K, V> real = ((InputFormat<K, V>) Tasks.make(tagged.format)).createRecordReader(tagged.split, context);
    return new RecordReader<K, V>() {
      public void initialize(InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException { real.initialize(((TaggedInputSplit) split).split, context); }
      public boolean nextKeyValue() throws IOException, InterruptedException { return real.nextKeyValue(); }
      public K getCurrentKey() throws IOException, InterruptedException { return real.getCurrentKey(); }
      public V getCurrentValue() throws IOException, InterruptedException { return real.getCurrentValue(); }
      public float getProgress() throws IOException, InterruptedException { return real.getProgress(); }
      public void close() throws IOException { real.close(); }
    };
  }
}

public class DelegatingMapper<K1, V1, K2, V2> extends Mapper<K1, V1, K2, V2> {
  public void run(Context context) throws IOException, InterruptedException {
    ((Mapper) Tasks.make(((TaggedInputSplit) context.getInputSplit()).mapper)).run(context);
  }
}
