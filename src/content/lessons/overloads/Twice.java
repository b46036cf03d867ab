import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "twice")
public class Twice extends UDF {
  public String evaluate(String text) {
    return text == null ? null : text + text;
  }

  public Long evaluate(Long n) {
    return n == null ? null : n * 2;
  }

  public Double evaluate(Double n) {
    return n == null ? null : n * 2;
  }
}
