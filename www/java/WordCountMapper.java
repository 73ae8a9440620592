import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Writes (word, 1) for each word of a record. */
public class WordCountMapper extends Mapper<Object, Text, Text, IntWritable> {
  @Override
  protected void map(Object key, Text value, Context context) throws IOException, InterruptedException {
    StringTokenizer words = new StringTokenizer(value.toString());
    while (words.hasMoreTokens()) {
      context.write(new Text(words.nextToken()), new IntWritable(1));
    }
  }
}
