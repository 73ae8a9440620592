import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.protocol.*;
import org.apache.hadoop.security.Credentials;

/** Runs each job that a program submits to its end, and notes its counters and the files that it wrote. */
class WatchedRunner extends LocalJobRunner {
  static final List<Map<String, Object>> JOBS = new ArrayList<>();
  static Throwable firstFailure;
  private final Configuration conf;

  private WatchedRunner(Configuration conf) throws IOException {
    super(conf);
    this.conf = conf;
  }

  static void begin() throws IllegalAccessException {
    JOBS.clear();
    firstFailure = null;
    Schedule.field(Cluster.class, "frameworkLoader").set(null, List.of(new ClientProtocolProvider() {
      public ClientProtocol create(Configuration conf) throws IOException { return new WatchedRunner(conf); }
      public ClientProtocol create(InetSocketAddress address, Configuration conf) throws IOException { return create(conf); }
      public void close(ClientProtocol client) {}
    }));
  }

  @Override public JobStatus submitJob(JobID id, String directory, Credentials credentials) throws IOException {
    Map<String, BlockFileSystem.Content> before = BlockFileSystem.files();
    FailureLog.thrown = new CompletableFuture<>();
    Schedule.SPILLS.clear();
    super.submitJob(id, directory, credentials);
    Thread running = Thread.getAllStackTraces().keySet().stream().filter(thread -> thread.getClass().getName().endsWith("LocalJobRunner$Job")).findFirst().orElse(null);
    while (!getJobStatus(id).isJobComplete() || running != null && running.isAlive()) LockSupport.parkNanos(1_000_000);
    if (getJobStatus(id).getState() == JobStatus.State.SUCCEEDED) JOBS.add(report(getJobCounters(id), before));
    else if (firstFailure == null) firstFailure = FailureLog.thrown.join();
    return getJobStatus(id);
  }

  private Map<String, Object> report(Counters all, Map<String, BlockFileSystem.Content> before) {
    Map<String, Object> report = new LinkedHashMap<>(), counters = new LinkedHashMap<>(), own = new TreeMap<>(), output = new TreeMap<>();
    for (CounterGroup group : all)
      for (Counter counter : group)
        if (!group.getName().startsWith("org.apache.hadoop.") && !group.getName().equals("Shuffle Errors"))
          own.put(group.getName() + "/" + counter.getName(), counter.getValue());
    for (Enum<?> counter : Oracle.COUNTERS) counters.put(counter.name(), all.findCounter(counter).getValue());
    String directory = new org.apache.hadoop.fs.Path(conf.get("mapreduce.output.fileoutputformat.outputdir", "/")).toUri().getPath() + "/";
    BlockFileSystem.files().forEach((path, content) -> {
      if (before.get(path) != content && !path.endsWith("/_SUCCESS"))
        output.put(path.startsWith(directory) ? path.substring(directory.length()) : path, Recorder.bytes(content.pattern()));
    });
    report.put("maps", conf.getInt("mapreduce.job.maps", 0));
    report.put("spills", new ArrayList<>(Schedule.SPILLS));
    report.put("counters", counters);
    report.put("ownCounters", own);
    report.put("output", output);
    return report;
  }
}
