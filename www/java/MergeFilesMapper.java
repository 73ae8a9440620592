import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Makes each value a key, so that a reducer writes them all into one file, sorted by content. */
public class MergeFilesMapper extends Mapper<Object, Text, Text, NullWritable> {
  @Override
  protected void map(Object key, Text value, Context context) throws IOException, InterruptedException {
    context.write(value, NullWritable.get());
  }
}
