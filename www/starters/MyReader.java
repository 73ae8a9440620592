import java.io.IOException;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

public class MyReader extends RecordReader<LongWritable, Text> {
  private final LineRecordReader lines = new LineRecordReader();
  private final LongWritable key = new LongWritable();
  private final Text value = new Text();

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context)
      throws IOException {
    lines.initialize(split, context);
  }

  // {starter.next-key-value}
  @Override
  public boolean nextKeyValue() throws IOException {
    if (!lines.nextKeyValue()) return false;
    key.set(lines.getCurrentKey().get());
    String text = lines.getCurrentValue().toString();
    value.set(text);
    return true;
  }

  @Override
  public LongWritable getCurrentKey() {
    return key;
  }

  @Override
  public Text getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() throws IOException {
    return lines.getProgress();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
