import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Counts its task's records, and writes the count once, at the end. */
public class LineCountMapper extends Mapper<Object, Text, Text, LongWritable> {
  private long lines;

  @Override
  protected void map(Object key, Text value, Context context) {
    lines++;
  }

  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    context.write(new Text("lines"), new LongWritable(lines));
  }
}
