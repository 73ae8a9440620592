import java.io.IOException;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Writes one line a word: file:count, joined by commas, with the files in byte order. */
public class PostingsReducer extends Reducer<Text, Text, Text, Text> {
  @Override
  protected void reduce(Text word, Iterable<Text> files, Context context) throws IOException, InterruptedException {
    Map<Text, Integer> counts = new TreeMap<>();
    for (Text file : files) {
      // Hadoop reuses the Text that it hands out, so the map needs a copy.
      counts.merge(new Text(file), 1, Integer::sum);
    }
    StringJoiner postings = new StringJoiner(",");
    counts.forEach((file, count) -> postings.add(file + ":" + count));
    context.write(word, new Text(postings.toString()));
  }
}
