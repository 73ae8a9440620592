import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Writes (word, file name) for each word of a record. */
public class InvertedIndexMapper extends Mapper<Object, Text, Text, Text> {
  @Override
  protected void map(Object key, Text value, Context context) throws IOException, InterruptedException {
    // This cast fails on a CombineFileSplit.
    FileSplit split = (FileSplit) context.getInputSplit();
    Text file = new Text(split.getPath().getName());
    StringTokenizer words = new StringTokenizer(value.toString());
    while (words.hasMoreTokens()) {
      context.write(new Text(words.nextToken()), file);
    }
  }
}
