import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Writes each record as it came. */
public class IdentityMapper extends Mapper<Object, Text, Object, Text> {
  @Override
  protected void map(Object key, Text value, Context context) throws IOException, InterruptedException {
    context.write(key, value);
  }
}
