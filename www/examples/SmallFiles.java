import java.io.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

/** Packs small files into one SequenceFile, each under its name. */
public class SmallFiles {
  public static class WholeFormat extends FileInputFormat<Text, BytesWritable> {
    @Override
    protected boolean isSplitable(JobContext context, Path file) {
      return false;
    }

    @Override
    public RecordReader<Text, BytesWritable> createRecordReader(InputSplit split, TaskAttemptContext context) {
      return new WholeReader();
    }
  }

  public static class WholeReader extends RecordReader<Text, BytesWritable> {
    private final Text name = new Text();
    private final BytesWritable value = new BytesWritable();
    private FSDataInputStream in;
    private boolean done;

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
      FileSplit part = (FileSplit) split;
      in = part.getPath().getFileSystem(context.getConfiguration()).open(part.getPath());
      name.set(part.getPath().getName());
      value.setSize((int) part.getLength());
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      if (done) return false;
      in.readFully(value.getBytes(), 0, value.getLength());
      done = true;
      return true;
    }

    @Override
    public Text getCurrentKey() {
      return name;
    }

    @Override
    public BytesWritable getCurrentValue() {
      return value;
    }

    @Override
    public float getProgress() throws IOException {
      return done ? 1 : 0;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf);
    job.setJarByClass(SmallFiles.class);
    job.setInputFormatClass(WholeFormat.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(BytesWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
