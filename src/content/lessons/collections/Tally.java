import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "tally")
public class Tally extends UDF {
  public Map<String, Integer> evaluate(List<String> words) {
    if (words == null) return null;
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (String word : words) {
      if (word != null) counts.merge(word, 1, Integer::sum);
    }
    return counts;
  }

  public Map<String, Integer> evaluate(String... words) {
    return evaluate(Arrays.asList(words));
  }
}
