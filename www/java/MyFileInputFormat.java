import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** The whole-file format that tutorials teach: one record for each split. */
public class MyFileInputFormat extends FileInputFormat<NullWritable, Text> {
  @Override
  protected boolean isSplitable(JobContext context, Path file) {
    return Switches.splittable;
  }

  @Override
  public RecordReader<NullWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext context)
      throws IOException {
    MyRecordReader reader = new MyRecordReader();
    if (Switches.initializesTwice) reader.initialize(split, context);
    return reader;
  }
}
