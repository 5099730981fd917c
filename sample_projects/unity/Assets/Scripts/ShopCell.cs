using UnityEngine;
using UnityEngine.UI;

public class ShopCell : MonoBehaviour
{
    [SerializeField] private Text price;

    public int Price => int.Parse(price.text.Replace(",", ""));
}
