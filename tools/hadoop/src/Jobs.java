import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.*;

/** The jobs that a scenario can name. Their mappers and reducers are in www/java. */
class Jobs {
  static void configure(Job job, String name, boolean combiner) throws ClassNotFoundException {
    switch (name) {
      case "identity" -> use(job, IdentityMapper.class, Reducer.class, inputKey(job), Text.class);
      case "word-count" -> use(job, WordCountMapper.class, IntSumReducer.class, Text.class, IntWritable.class);
      case "line-count" -> use(job, LineCountMapper.class, LongSumReducer.class, Text.class, LongWritable.class);
      case "merge-files" -> use(job, MergeFilesMapper.class, Reducer.class, Text.class, NullWritable.class);
      case "inverted-index" -> use(job, InvertedIndexMapper.class, PostingsReducer.class, Text.class, Text.class);
      default -> throw new IllegalArgumentException("unknown job: " + name);
    }
    if (combiner) job.setCombinerClass(job.getReducerClass());
  }

  private static Class<?> inputKey(Job job) throws ClassNotFoundException {
    Class<?> format = job.getInputFormatClass();
    return format == MyFileInputFormat.class ? NullWritable.class
        : format == KeyValueTextInputFormat.class ? Text.class : LongWritable.class;
  }

  @SuppressWarnings("rawtypes")
  private static void use(Job job, Class<? extends Mapper> mapper, Class<? extends Reducer> reducer,
      Class<?> key, Class<?> value) {
    WatchedMapper.watched = mapper;
    job.setMapperClass(WatchedMapper.class);
    job.setReducerClass(reducer);
    job.setOutputKeyClass(key);
    job.setOutputValueClass(value);
  }
}
