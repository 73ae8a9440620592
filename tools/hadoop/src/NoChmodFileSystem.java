import org.apache.hadoop.fs.*;
import org.apache.hadoop.fs.permission.FsPermission;

/** Without native libraries, Hadoop starts a chmod process for every scratch file. */
public class NoChmodFileSystem extends LocalFileSystem {
  public NoChmodFileSystem() {
    super(new RawLocalFileSystem() {
      @Override public void setPermission(Path path, FsPermission permission) {}
    });
  }
}
