import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "full_title")
public class FullTitle extends UDF {
  public String evaluate(String prefix, String title) {
    if (title == null) return null;
    if (prefix == null) return title;
    return prefix + ":" + title;
  }
}
