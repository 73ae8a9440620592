import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

// {starter.format}
public class MyInputFormat extends FileInputFormat<LongWritable, Text> {
  @Override
  public RecordReader<LongWritable, Text> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new MyReader();
  }

  // {starter.is-splitable}
  @Override
  protected boolean isSplitable(JobContext context, Path file) {
    return true;
  }
}
