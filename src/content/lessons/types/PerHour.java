import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "per_hour")
public class PerHour extends UDF {
  // Long, and not long, so that it can be null.
  public Long evaluate(Long views) {
    if (views == null) return null;
    return (views + 23) / 24;
  }
}
