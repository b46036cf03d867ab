import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "first_hour")
public class FirstHour extends UDF {
  private final Map<Character, Integer> hours = new HashMap<>();

  public FirstHour() {
    for (int hour = 0; hour < 24; hour++) hours.put((char) ('A' + hour), hour);
  }

  public Integer evaluate(String counts) {
    return counts == null || counts.isEmpty() ? null : hours.get(counts.charAt(0));
  }
}
