import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Reads as many bytes as its split is long, in one call. */
public class MyRecordReader extends RecordReader<NullWritable, Text> {
  private final Text contents = new Text();
  private FileSystem files;
  private FSDataInputStream stream;
  private int size;
  private boolean done;

  @Override
  public void initialize(InputSplit genericSplit, TaskAttemptContext context) throws IOException {
    FileSplit split = (FileSplit) genericSplit;
    files = FileSystem.get(context.getConfiguration());
    size = (int) split.getLength();
    stream = files.open(split.getPath());
    if (Switches.seeks) stream.seek(split.getStart());
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (done) return false;
    byte[] bytes = new byte[size];
    stream.readFully(bytes);
    contents.set(bytes);
    if (Switches.marksDone) done = true;
    return true;
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public Text getCurrentValue() {
    return contents;
  }

  @Override
  public float getProgress() {
    return done ? 1 : 0;
  }

  @Override
  public void close() throws IOException {
    if (stream != null) stream.close();
    // As tutorials have it. This FileSystem is shared by the whole JVM, so real code leaves it open.
    if (files != null) files.close();
  }
}
