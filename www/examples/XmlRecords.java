import java.io.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

/** Each book is one record. It belongs to the split in which its start tag begins. */
public class XmlRecords {
  public static class BookFormat extends FileInputFormat<NullWritable, Text> {
    @Override
    public RecordReader<NullWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext context) {
      return new BookReader();
    }
  }

  public static class BookReader extends RecordReader<NullWritable, Text> {
    private final Text value = new Text();
    private FSDataInputStream in;
    private long end;

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
      FileSplit part = (FileSplit) split;
      in = part.getPath().getFileSystem(context.getConfiguration()).open(part.getPath());
      in.seek(part.getStart());
      end = part.getStart() + part.getLength();
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      if (readUpTo("<book>") == null) return false;
      long start = in.getPos() - "<book>".length();
      if (start >= end) return false;
      String book = readUpTo("</book>");
      if (book == null) return false;
      value.set(book);
      return true;
    }

    /** Returns what stands before the next such tag, or null if there is none. */
    private String readUpTo(String tag) throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (int b = in.read(); b >= 0; b = in.read()) {
        bytes.write(b);
        if (b == '>' && bytes.toString("UTF-8").endsWith(tag)) {
          return bytes.toString("UTF-8").replace(tag, "");
        }
      }
      return null;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public Text getCurrentValue() {
      return value;
    }

    @Override
    public float getProgress() throws IOException {
      return 0;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf);
    job.setJarByClass(XmlRecords.class);
    job.setInputFormatClass(BookFormat.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
