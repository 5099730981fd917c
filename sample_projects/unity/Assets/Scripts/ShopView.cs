using UnityEngine;
using UnityEngine.UI;

public class ShopView : MonoBehaviour
{
    [SerializeField] private Text amount;
    [SerializeField] private RectTransform content;
    [SerializeField] private ShopCell offerCell;

    private int coins = 12480;

    public void Buy()
    {
        var first = content.GetComponentInChildren<ShopCell>();
        if (first == null || first.Price > coins) return;
        coins -= first.Price;
        amount.text = coins.ToString("N0");
        Destroy(first.gameObject);
    }

    public void Restock()
    {
        for (var count = content.childCount; count < 6; count++) Instantiate(offerCell, content);
    }

    public void Close() => gameObject.SetActive(false);
}
